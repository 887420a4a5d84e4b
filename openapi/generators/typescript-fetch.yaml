generatorName: typescript-fetch
additionalProperties:
  importFileExtension: .js # so that Node.js can load the compiled files
