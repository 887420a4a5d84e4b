generatorName: csharp # give it the output of flatten_unions.py
library: generichost
additionalProperties:
  packageName: Rollwright
  useDateTimeOffset: true
modelNameMappings:
  Action: ExtendedAction # .NET has an `Action` too
