/** Rollwright's client for browsers and Node.js. docs/front-ends.md is its guide and reference. */

export { Call, randomHex } from "./call.js";
export { Client } from "./client.js";
export { RollwrightError } from "./errors.js";
export { Feed, isKnown } from "./feed.js";
export { TableStore } from "./store.js";

/** @typedef {import("./types.js").Shapes} Shapes */
/** @typedef {import("./types.js").LogEvent} LogEvent */
/** @typedef {import("./types.js").OperationId} OperationId */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").ClientOptions} ClientOptions */
/** @typedef {import("./types.js").CallOptions} CallOptions */
/**
 * @template {OperationId} Id
 * @typedef {import("./types.js").Fields<Id>} Fields
 */
/**
 * @template {OperationId} Id
 * @typedef {import("./types.js").Answer<Id>} Answer
 */
