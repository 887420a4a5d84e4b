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
