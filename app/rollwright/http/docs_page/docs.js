/**
 * Shows the schema with RapiDoc. `vendor/` has its bundle and licences as `npm pack rapidoc` gives them, and the
 * bundle's first lines name its version.
 */

import "./vendor/rapidoc-min.js";

const page = document.querySelector("rapi-doc");
const schema = await (await fetch("openapi.json")).json();

// Each route that the introduction names becomes a link to its operation.
schema.info.description = schema.info.description?.replace(/`([A-Z]+) (\/\S*)`/g, (named, method, path) => {
  const operation = schema.paths[path]?.[method.toLowerCase()];
  return operation ? `[${method} ${path}](#${operation.operationId.replaceAll("_", "-")})` : named;
});

for (const operation of Object.values(schema.paths).flatMap(Object.values)) {
  // The clients and `allowed` name an operation by its id, which RapiDoc does not show.
  operation.description = `Operation id: \`${operation.operationId}\`\n\n${operation.description ?? ""}`;
  // It shows a summary as plain text.
  operation.summary = operation.summary?.replaceAll("`", "");
  // It makes up a body of its own unless the recorded `example` is given as `examples`.
  for (const body of [operation.requestBody, ...Object.values(operation.responses ?? {})]) {
    const json = body?.content?.["application/json"];
    if (json?.example) json.examples = { Example: { value: json.example } };
  }
}

// What the reader makes here is used by the calls that follow, so that no id or token has to be copied.
page.addEventListener("after-try", ({ detail: { response, responseBody } }) => {
  const [, collection, id] = response?.headers.get("Location")?.match(/(\/v1\/.*)\/(.*)/) ?? [];
  if (!id) return;
  if (responseBody.table && responseBody.token) page.setApiKey("token", responseBody.token);
  const prefix = collection.replace(/^\/v1\/tables\/\w+/, "/v1/tables/{table_id}");
  for (const { path, parameters } of page.resolvedSpec.tags.flatMap((tag) => tag.paths)) {
    const parameter = parameters?.find(({ name }) => path.startsWith(`${prefix}/{${name}}`));
    if (parameter) parameter.example = id;
  }
});

// Given both a token and an API key, RapiDoc would send the two in one header.
page.addEventListener("before-try", ({ detail: { request } }) => {
  const credentials = request.headers.get("Authorization");
  if (credentials) request.headers.set("Authorization", credentials.split(", ")[0]);
});

// Search while the reader types, and not only after Enter.
page.addEventListener("input", (event) => {
  const [field] = event.composedPath();
  if (field.id === "nav-bar-search") page.searchVal = field.value.trim();
});

await page.loadSpec(schema);
