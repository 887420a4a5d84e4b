generatorName: kotlin # give it the output of flatten_unions.py
additionalProperties:
  packageName: rollwright
  serializationLibrary: gson
