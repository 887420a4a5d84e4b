// The packed client against a real server. test_package.py compiles this strictly, and runs it.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, isKnown, type LogEvent, RollwrightError, type TableStore } from "rollwright";

const service = new Client(process.env.ROLLWRIGHT_URL!, { token: process.env.ROLLWRIGHT_API_KEY });

async function newTable() {
  const { table, token } = await service.call("create_table", { name: "Test" });
  const gm = service.with({ table: table.id, token: token! });
  const added = await gm.call("add_member", { name: "Ann", role: "player" });
  return { gm, ann: gm.with({ token: added.token! }), annId: added.member.id };
}

/** A network that delivers each request, and loses the first answers. */
function losing(answers: number) {
  const sent: { key: string | null; body: unknown }[] = [];
  const lossy: typeof fetch = async (url, request) => {
    sent.push({ key: new Headers(request?.headers).get("Idempotency-Key"), body: request?.body });
    const response = await fetch(url, request);
    if (sent.length > answers) return response;
    await response.arrayBuffer();
    throw new TypeError("fetch failed");
  };
  return { sent, fetch: lossy };
}

/** A network that can go down, and that hands over a stream seven bytes at a time. */
function fragile() {
  let line = new AbortController();
  const network = {
    requests: 0,
    down: () => line.abort(new TypeError("fetch failed")),
    up: () => void (line = new AbortController()),
    async fetch(url: string | URL | Request, request?: RequestInit) {
      network.requests++;
      const response = await fetch(url, { ...request, signal: AbortSignal.any([line.signal, request!.signal!]) });
      if (!String(url).includes("/stream") || !response.ok) return response;
      const crumbs = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, out) {
          for (let at = 0; at < chunk.length; at += 7) out.enqueue(chunk.subarray(at, at + 7));
        },
      });
      return new Response(response.body!.pipeThrough(crumbs), response);
    },
  };
  return network;
}

async function until(isTrue: () => unknown) {
  for (const deadline = Date.now() + 60_000; !isTrue(); await sleep(10)) assert.ok(Date.now() < deadline, `${isTrue}`);
}

/** A proxy that gives its own answers. */
async function standIn(context: TestContext, listener: Parameters<typeof createServer>[1]) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await new Promise((resolve) => server.once("listening", resolve));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

// tsc reports an expected error that does not come, so these show that the types are not `any`.
export async function misuses(client: Client, store: TableStore, event: LogEvent) {
  // @ts-expect-error
  client.call("roll_chek", { pool: 7 });
  // @ts-expect-error
  client.call("roll_check", { pool: 7, agian: 9 });
  // @ts-expect-error
  client.call("roll_check");
  // @ts-expect-error
  client.call("end_d10_turn", {});
  // @ts-expect-error
  client.call("list_events", { limit: "ten" });
  // @ts-expect-error
  client.dryRun("send_table_chat", { text: ".r d6" });
  // @ts-expect-error: a blind roll comes back hidden
  (await client.call("roll_table_check", { pool: 7 })).data;
  // @ts-expect-error
  store.view?.resources["d10.combat"][0]?.rounds;
  // @ts-expect-error
  store.can("end_d10_trun");
  // @ts-expect-error
  if (isKnown(event) && event.type === "d10.check") event.data.results;
  const nothing: null = await client.call("delete_table");
  const round: number | undefined = store.view?.resources["d10.combat"][0]?.round;
  return [nothing, round];
}

test("a lost answer is asked for again under one key and seed, and the next roll has its own", async () => {
  const [{ gm }, network] = [await newTable(), losing(2)];
  const lossy = gm.with({ fetch: network.fetch });
  const first = await lossy.call("roll_table_check", { pool: 7 });
  const second = await lossy.call("roll_table_check", { pool: 7 });
  assert.deepEqual([first.seq, second.seq], [3, 4]);
  const [one, two, three, next] = network.sent;
  assert.deepEqual([two, three], [one, one]);
  assert.ok(next!.key !== one!.key && next!.body !== one!.body);
  assert.ok("data" in first);
  assert.match(first.proof!.client_seed, /^[0-9a-f]{32}$/);
});

test("a roll without state keeps its dice when it is tried again", async () => {
  const answers: unknown[] = [];
  const keeping: typeof fetch = async (url, request) => {
    const response = await fetch(url, request);
    if (answers.push(await response.clone().json()) === 1) throw new TypeError("fetch failed");
    return response;
  };
  const roll = await service.with({ fetch: keeping }).call("roll_check", { pool: 40 });
  assert.deepEqual(answers, [roll, roll]);
  assert.notDeepEqual(await service.call("roll_check", { pool: 40 }), roll);
});

test("a call that is in doubt can be sent again", async () => {
  const { gm } = await newTable();
  const call = gm.with({ fetch: losing(1).fetch, retries: 0 }).prepare("roll_table_check", { pool: 3 });
  await assert.rejects(call.send(), { code: "no_answer", status: 0, inDoubt: true, temporary: true });
  const event = await call.send();
  assert.ok("data" in event);
  assert.deepEqual([event.proof?.client_seed, (await gm.call("get_table")).seq], [call.seed, 3]);
});

test("your own key needs your own seed, and then replays", async () => {
  const { gm } = await newTable();
  await assert.rejects(gm.call("roll_table_check", { pool: 3 }, { key: "消息 1" }), /client_seed/);
  const roll = () => gm.call("roll_table_check", { pool: 3, client_seed: "mine" }, { key: "消息 1" });
  assert.deepEqual(await roll(), await roll());
});

test("a token whose answer was lost is replaced", async () => {
  const made = await service.with({ fetch: losing(1).fetch }).call("create_table", { name: "Lost" });
  const gm = service.with({ table: made.table.id, token: made.token! });
  const bob = await gm.with({ fetch: losing(1).fetch }).call("add_member", { name: "Bob", role: "player" });
  assert.equal((await gm.with({ token: bob.token! }).call("get_own_member")).name, "Bob");
  assert.equal((await gm.call("list_members")).items.length, 2);
});

test("a code or a secret whose answer was lost is made again, and the lost one is deleted", async () => {
  const { gm, annId } = await newTable();
  const lossy = () => gm.with({ fetch: losing(1).fetch });
  const paired = await lossy().with({ actingAs: annId }).call("create_pairing_code");
  assert.equal((await (await service.join({ code: paired.code! })).call("get_own_member")).id, annId);

  const { invitation, code } = await lossy().call("create_invitation", { role: "spectator", uses: 3 });
  assert.deepEqual((await gm.call("list_invitations")).items, [{ ...invitation, role: "spectator", uses: 3 }]);
  await service.join({ code: code!, name: "Mei" });

  const { webhook, secret } = await lossy().call("create_webhook", { url: process.env.RECEIVER_URL!, types: ["note"] });
  assert.match(secret!, /^whsec_/);
  assert.deepEqual((await gm.call("list_webhooks")).items.map(({ id }) => id), [webhook.id]);

  const own = await lossy().call("create_invitation", { role: "player" }, { key: "mine" });
  assert.equal(own.code, null);
});

test("a call goes on from where it stopped, if every one of its answers is lost once", async () => {
  const [{ gm }, seen] = [await newTable(), new Set()];
  const lossy: typeof fetch = async (url, request) => {
    const [response, key] = [await fetch(url, request), new Headers(request?.headers).get("Idempotency-Key")];
    if (seen.size < 3 && !seen.has(key) && seen.add(key)) throw new TypeError("fetch failed");
    return response;
  };
  const call = gm.with({ fetch: lossy, retries: 0 }).prepare("create_invitation", { role: "player" });
  for (const _ of ["making", "deleting", "making again"]) await assert.rejects(call.send(), { inDoubt: true });
  const { invitation, code } = await call.send();
  assert.ok(code);
  assert.deepEqual((await gm.call("list_invitations")).items, [invitation]);
});

test("a call that is sent twice at once gives one token, which works", async () => {
  const { gm } = await newTable();
  const call = gm.prepare("add_member", { name: "Bob", role: "player" });
  for (const { token } of await Promise.all([call.send(), call.send()]))
    assert.equal((await gm.with({ token: token! }).call("get_own_member")).name, "Bob");
});

test("joining gives one seat, however often it is sent", async () => {
  const { gm } = await newTable();
  const { code } = await gm.call("create_invitation", { role: "player", uses: 5 });
  const mei = await service.with({ fetch: losing(1).fetch }).join({ code: code!, name: "Mei" });
  const again = new Client(process.env.ROLLWRIGHT_URL!, JSON.parse(JSON.stringify(mei.seat)));
  assert.equal((await again.call("get_own_member")).name, "Mei");
  assert.equal((await gm.call("list_members")).items.length, 3);
});

test("a pairing code gives the same member, though its answer is lost", async () => {
  const { ann, annId } = await newTable();
  const { code } = await ann.call("create_pairing_code");
  const phone = await service.with({ fetch: losing(1).fetch }).join({ code: code! });
  assert.equal((await phone.call("get_own_member")).id, annId);
  assert.notEqual(phone.seat.token, ann.seat.token);
});

test("a refusal is a typed error in the reader's language, and is not tried again", async () => {
  const [{ gm }, network] = [await newTable(), losing(0)];
  const error = await gm
    .with({ locale: "ru", fetch: network.fetch })
    .call("roll_table_check", { pool: 7, again: 2 })
    .catch((error: unknown) => error);
  assert.ok(error instanceof RollwrightError);
  assert.deepEqual(
    [error.code, error.status, error.problem?.errors?.[0]?.pointer, error.inDoubt, network.sent.length],
    ["invalid_request", 422, "/again", false, 1],
  );
  assert.match(error.message, /[а-я]/);
  await assert.rejects(gm.call("update_table", { name: "Late" }, { version: 9 }), { code: "stale_version" });
});

test("what would go wrong in silence is not sent", async () => {
  const [{ gm }, network] = [await newTable(), losing(0)];
  const watched = gm.with({ fetch: network.fetch });
  for (const member_id of ["..", "", "a/b", undefined!])
    await assert.rejects(watched.call("remove_member", { member_id }), /`member_id` must be an id/);
  await assert.rejects(watched.call("roll_table_check", { pool: 7, dc: Number("x") }), /`dc` must be a number/);
  await assert.rejects(watched.dryRun("send_table_chat" as "add_note", { text: ".r d6" }), /no dry run/);
  await assert.rejects(service.call("get_table"), /`table_id`/);
  assert.throws(() => new Client("localhost:8000"), /server's address/);
  assert.equal(network.sent.length, 0);
});

test("a dry run gives the refusal or null, and changes nothing", async () => {
  const { gm, ann, annId } = await newTable();
  assert.equal(await gm.dryRun("remove_member", { member_id: annId }), null);
  assert.equal((await ann.dryRun("update_table", { name: "Mine" }))?.code, "forbidden");
  assert.equal((await gm.with({ actingAs: annId }).dryRun("update_table", { name: "Mine" }))?.code, "forbidden");
  assert.equal(await ann.dryRun("roll_table_check", { pool: 3 }), null);
  assert.equal((await gm.call("get_table")).seq, 2);
});

test("an export comes as a stream, an import is sent once, and a transcript is text", async () => {
  const { gm } = await newTable();
  const file = await (await gm.prepare("export_table").open()).blob();
  assert.equal((await service.call("import_table", file)).table.name, "Test");
  const lossy = service.with({ fetch: losing(1).fetch });
  await assert.rejects(lossy.call("import_table", file), { code: "no_answer", inDoubt: true });
  assert.match(await gm.call("get_transcript"), /Ann/);
});

test("a proxy's page, a redirect and silence are errors, and a long Retry-After is not waited for", async (context) => {
  const url = await standIn(context, ({ url }, answer) => {
    if (url?.startsWith("/page")) answer.writeHead(200, { "Content-Type": "text/html" }).end("<p>Log in");
    if (url?.startsWith("/moved")) answer.writeHead(301, { Location: process.env.ROLLWRIGHT_URL }).end();
    if (url?.startsWith("/busy")) answer.writeHead(503, { "Retry-After": "3600" }).end();
  });
  const roll = (prefix: string, options = {}) => new Client(url + prefix, options).call("roll_check", { pool: 1 });
  await assert.rejects(roll("/page", { retries: 0 }), { code: "bad_answer", status: 200 });
  await assert.rejects(roll("/moved/", { retries: 0 }), { code: "bad_answer", status: 301 });
  await assert.rejects(roll("/silent", { retries: 0, timeout: 50 }), { code: "no_answer" });
  await assert.rejects(roll("/busy"), { status: 503, retryAfter: 3600 });
  const stopped = new Client(url).call("get_ladder", {}, { signal: AbortSignal.timeout(50) });
  await assert.rejects(stopped, { name: "TimeoutError" });
});

test("the feed has no gap and no duplicate after a break, and ends with its token", async (context) => {
  const [{ gm, ann, annId }, network] = [await newTable(), fragile()];
  const [notes, failures] = [[] as unknown[], [] as unknown[]];
  const feed = ann.with({ fetch: network.fetch }).follow({
    after: 2,
    onEvents: (events) => notes.push(...events.map((each) => isKnown(each) && each.type === "note" && each.data.text)),
    onFailure: (error) => failures.push(error),
  });
  context.after(() => feed.close());
  await gm.call("add_note", { text: "爬牆 🎲 data: x" });
  await until(() => notes.length);
  network.down();
  await gm.call("add_note", { text: "missed" });
  await until(() => failures.length);
  network.up();
  await gm.call("add_note", { text: "last" });
  await until(() => notes.includes("last"));
  assert.deepEqual(notes, ["爬牆 🎲 data: x", "missed", "last"]);
  const ended = assert.rejects(feed.done, { code: "unauthorized" });
  await gm.call("replace_token", { member_id: annId });
  await ended;
});

test("a feed that falls silent is opened again", async (context) => {
  let connections = 0;
  const url = await standIn(context, (_, answer) => {
    connections++;
    answer.writeHead(200, { "Content-Type": "text/event-stream" }).write(": ping\n\n");
  });
  const { setTimeout: real } = globalThis;
  context.mock.method(globalThis, "setTimeout", (run: () => void, ms: number) => real(run, ms === 45_000 ? 20 : ms));
  const feed = new Client(url, { table: "t" }).follow({ onEvents() {} });
  await until(() => connections > 1);
  feed.close();
  await feed.done;
});

/** Waits for the store to catch up, and holds it to a fresh whole answer. */
async function assertRight(store: TableStore, client: Client) {
  const { whole, next, gone, events, ...fresh } = await client.call("sync_table");
  await until(() => store.view?.as_of_seq === fresh.as_of_seq && store.status === "live");
  assert.deepEqual({ ...store.view, events: store.view?.events.at(-1) }, { ...fresh, events: events.at(-1) });
}

test("the store follows hiding, undo, an outage and a promotion, and ends with its member", async (context) => {
  const [{ gm, ann, annId }, network] = [await newTable(), fragile()];
  const rat = await gm.call("create_d10_character", { name: "Rat", sheet: {} });
  await gm.call("create_d10_character", { name: "Bat", sheet: {} });
  const store = ann.with({ fetch: network.fetch }).sync();
  context.after(() => store.close());
  await assertRight(store, ann);
  const [requests, members] = [network.requests, store.view?.resources.member];

  await gm.call("update_d10_character", { character_id: rat.id, visibility: "private" });
  await assertRight(store, ann);
  assert.equal(store.view?.resources["d10.character"].length, 1);
  await gm.call("undo_event", { seq: store.view!.as_of_seq });
  await assertRight(store, ann);
  assert.equal(network.requests, requests);
  assert.equal(store.view?.resources.member, members);

  network.down();
  await until(() => store.status === "offline");
  await gm.call("update_d10_character", { character_id: rat.id, name: "King rat" });
  network.up();
  await assertRight(store, ann);

  const rights = () => [store.can("add_note"), store.can("update_table"), store.can("delete_d10_character", rat.id)];
  assert.deepEqual(rights(), [true, false, false]);
  assert.equal(store.can("add_note", undefined), false);
  await gm.call("update_member", { member_id: annId, role: "gm" });
  await assertRight(store, ann);
  assert.deepEqual(rights(), [true, true, true]);

  await gm.call("remove_member", { member_id: annId });
  await until(() => store.status === "ended");
  assert.equal(store.error?.code, "unauthorized");
});

test("a table that comes in parts is shown only when it is whole", async (context) => {
  const { gm } = await newTable();
  const description = "字".repeat(4000);
  for (let made = 0; made < 180; made++) await gm.call("create_d10_character", { name: "Rat", description, sheet: {} });
  const [parts, shown] = [[] as unknown[], new Set()];
  const store = gm.sync({ onAnswer: (answer) => parts.push(answer.next) });
  context.after(() => store.close());
  store.subscribe(() => shown.add(store.view?.resources["d10.character"].length));
  await until(() => store.status === "live");
  assert.ok(parts[0]);
  assert.deepEqual([...shown], [180]);
});
