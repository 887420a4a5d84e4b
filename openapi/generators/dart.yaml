generatorName: dart # give it the output of flatten_unions.py
templateDir: openapi/generators/dart-templates
additionalProperties:
  pubName: rollwright
  useOptional: true # or a PATCH would send null, which restores the default, for each field that you left alone
