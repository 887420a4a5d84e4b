// With hey-api's client, prints the first event of a new table's feed.

import { client } from "./api/client.gen.js";
import { createTable, streamEvents } from "./api/index.js";

client.setConfig({ baseUrl: process.argv[2] });
const { data: made } = await createTable({ body: { name: "Friday" }, throwOnError: true });
const { stream } = await streamEvents({ path: { table_id: made.table.id }, headers: { Authorization: `Bearer ${made.token}` } });
for await (const message of stream) {
  if ("seq" in message) console.log(message.seq.toFixed(), message.type);
  process.exit();
}
