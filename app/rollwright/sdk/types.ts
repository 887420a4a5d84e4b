/** The client's types. Those of each operation are worked out from schema.ts, which is generated. */

import type { components, operations } from "./schema.js";

/** Every shape of the API by its name, such as `Shapes["D10Character"]`. */
export type Shapes = components["schemas"];
export type LogEvent = Shapes["Event"] | Shapes["HiddenEvent"];
/** `receive_event` is what the server sends to a webhook, so no client calls it. */
export type OperationId = Exclude<keyof operations, "receive_event">;

type Sent<Id extends OperationId, Place extends "path" | "query"> = [
  NonNullable<operations[Id]["parameters"][Place]>,
] extends [never]
  ? unknown
  : NonNullable<operations[Id]["parameters"][Place]>;
type Body<Id extends OperationId> = [NonNullable<operations[Id]["requestBody"]>] extends [never]
  ? unknown
  : Content<NonNullable<operations[Id]["requestBody"]>>;
type Content<Message> = Message extends { content: infer ByType } ? ByType[keyof ByType] : null;

/** The ids in an operation's path, its query and its body, as one object. */
export type Fields<Id extends OperationId> = Id extends "import_table"
  ? Blob
  : Omit<Sent<Id, "path">, "table_id"> &
      Omit<Sent<Id, "query">, "locale" | "dry_run"> &
      Body<Id> & { table_id?: string };

/** `fields` may be left out if the operation requires none. */
export type Arguments<Id extends OperationId> =
  Record<never, never> extends Fields<Id>
    ? [fields?: Fields<Id>, options?: CallOptions]
    : [fields: Fields<Id>, options?: CallOptions];

type Responses<Id extends OperationId> = operations[Id]["responses"];
type WithContent<Id extends OperationId> = keyof Responses<Id> & (200 | 201);
/** An operation with no content gives null. The 204 of any other belongs to its dry run. */
export type Answer<Id extends OperationId> = [WithContent<Id>] extends [never]
  ? null
  : Content<Responses<Id>[WithContent<Id>]>;

export type DryRunId = {
  [Id in OperationId]: "dry_run" extends keyof Sent<Id, "query"> ? Id : never;
}[OperationId];

/** How to send an operation. operations.js has one for each. */
export interface Route {
  method: string;
  /** From the server's root, with `{name}` for each id. */
  path: string;
  /** Whether it takes an `Idempotency-Key`. */
  keyed?: boolean;
  /** The field of its body that gets a fresh random text, unless the caller gives one. */
  random?: "client_seed" | "retry_secret";
  /** Whether a second try could make the change a second time. */
  once?: boolean;
  /** Whether it answers with text, and not JSON. */
  text?: boolean;
  /** Whether it takes `?dry_run=true`. */
  dry?: boolean;
}

export interface ClientOptions {
  /** A member's token, or an API key. */
  token?: string;
  /** The id of the table for operations under one. */
  table?: string;
  /** Results, events and problems get a `text` in this language. */
  locale?: string;
  /** For a GM or an API key: the id of the member whose rights and view to take. */
  actingAs?: string;
  /** How many more tries follow the first. The default is 4. */
  retries?: number;
  /** The milliseconds that each try may take. The default is 30,000. */
  timeout?: number;
  /** Replaces the global `fetch`, for a proxy or for logging. */
  fetch?: typeof fetch;
}

export interface CallOptions {
  /** The change is refused with `stale_version` unless the resource still has this version. */
  version?: number;
  /** Your own `Idempotency-Key`, to make a change once across restarts. */
  key?: string;
  signal?: AbortSignal;
}

export interface FeedOptions {
  /** Start after this `seq`. A function is asked before each connection. */
  after?: number | (() => number | Promise<number>);
  /** Gets the events that came together, or none on connecting and on a heartbeat. It is awaited. */
  onEvents(events: LogEvent[]): unknown;
  /** Hears of each failure that is followed by another try. */
  onFailure?(error: unknown): void;
  /** Whether to try again after this failure. By default, only if it is `temporary`. */
  keepTrying?(error: unknown): boolean;
}

export type SyncAnswer = Answer<"sync_table">;

/** What a member can see of a table. Each change makes a new one, which shares the lists that did not change. */
export interface View extends Pick<SyncAnswer, "as_of_seq" | "epoch" | "table" | "me" | "allowed"> {
  resources: SyncAnswer["resources"];
  /** The latest events, oldest first, as they were when they came. */
  events: LogEvent[];
}

export interface StoreOptions extends Pick<FeedOptions, "keepTrying"> {
  /** Gets each answer, and the view that results, before the listeners do. It is awaited. */
  onAnswer?(answer: SyncAnswer, view: View): unknown;
}
