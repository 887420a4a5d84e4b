generatorName: java
library: native
templateDir: openapi/generators/java-templates
additionalProperties:
  invokerPackage: rollwright
  apiPackage: rollwright.api
  modelPackage: rollwright.model
  openApiNullable: false
  containerDefaultToNull: true # or a PATCH would send an empty list for each one that you left alone
  useJakartaEe: true
  supportUrlQuery: false
  useSingleRequestParameter: true # so that a new optional parameter breaks no call
parameterNameMappings:
  wait: waitSeconds # every Java object has a method `wait`
