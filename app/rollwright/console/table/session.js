/** One seat's live view of its table, and its way to change it. */

import { editsOf } from "../core/edits.js";
import { asFailure, clientWith, send } from "../core/http.js";
import { locale, t } from "../core/i18n.js";
import { callAt } from "../core/keys.js";
import { checkRelease } from "../core/release.js";
import { Store } from "../core/store.js";
import { rollsIn } from "../roll/rolls.js";
import { isShown } from "./log.js";
import { TableSync } from "./sync.js";

const OWN_EVENT_TIMEOUT_MS = 3000;

export class Session {
  /** Views follow this, and read the fields below. */
  changed = new Store(0);
  /** Until this is true, there is no `table`, `me` or `log`. */
  ready = false;
  table = /** @type {Api["Table"]} */ ({});
  me = /** @type {Api["Member"]} */ ({});
  log = /** @type {import("./log.js").Log} */ ({});
  /** @type {Api["Sync"]["allowed"]} */
  allowed = {};
  /** @type {Api["Member"][]} */
  members = [];
  /** @type {Api["Action"][]} */
  actions = [];
  /** @type {Api["Character"][]} */
  characters = [];
  /** @type {Api["Conflict"][]} */
  conflicts = [];
  /** @type {Api["D10Character"][]} */
  d10Characters = [];
  /** @type {Api["D10Combat"][]} */
  combats = [];
  /** @type {Api["D10Entry"][]} */
  entries = [];
  /** @type {Api["Chapter"][]} */
  chapters = [];
  /** @type {Api["Invitation"][]} */
  invitations = [];
  /** @type {Api["ReceivedOffer"][]} what this player's characters can use now */
  offers = [];

  /** The last roll made from this page. */
  ownRoll = { seq: 0, resource: "", hidden: false };

  /** @type {Map<string, string>} the names that events gave, by id, which outlast a deletion */
  #names = new Map();
  /** @type {Map<string, import("../core/press.js").Change>} the rolls with no answer yet, by client seed */
  #unanswered = new Map();
  #store;
  #unsubscribe;

  /** @param {import("../core/keys.js").Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.sync = new TableSync(this);
    this.#store = this.#follow();
    this.#unsubscribe = locale.subscribe(() => {
      this.#store.close();
      this.#store = this.#follow();
    });
  }

  #follow() {
    const { table, token } = this.seat;
    const store = clientWith({ table, token }).sync({
      onAnswer: this.sync.take,
      keepTrying: (error) => ![401, 404].includes(asFailure(error).status),
    });
    let wasOffline = false;
    store.subscribe(() => {
      if (wasOffline && store.status === "live") checkRelease();
      wasOffline = store.status === "offline";
      this.notify();
    });
    return store;
  }

  close() {
    this.#store.close();
    this.#unsubscribe();
  }

  get phase() {
    const { status, error } = this.#store;
    if (status !== "ended") return status;
    return error?.status === 401 ? "revoked" : "gone";
  }

  /**
   * Whether the server would now take this operation for a resource or, with none, for the table.
   * @param {OperationId} operation
   * @param {[resource?: {id: string} | null]} of one that is passed but missing allows nothing
   */
  may = (operation, ...of) =>
    this.allowed[(of.length ? of[0] : this.table)?.id ?? ""]?.includes(operation) ?? false;

  /** For webhooks, and the fields of a body that only a GM may set, of which `allowed` says nothing. */
  get isGm() {
    return this.me.role === "gm";
  }

  get mayEnterFaces() {
    return this.isGm || this.table.settings.manual_dice;
  }

  /** @param {string} id */
  memberName(id) {
    const [present, former] = [this.members.find((each) => each.id === id), this.#names.get(id)];
    return present?.name ?? (former ? t("{name} (left)", { name: former }) : t("A former member"));
  }

  /** @param {Api["Event"]} event */
  authorName = ({ member_id: id, member_name: name }) =>
    name ?? (id ? this.memberName(id) : t("The server’s operator"));

  /** @param {string} id */
  character = (id) => this.characters.find((each) => each.id === id);

  /** @param {string} id */
  d10Character = (id) => this.d10Characters.find((each) => each.id === id);

  /** @param {string} id of a sheet that may be deleted, or private and without a name here */
  characterName = (id) =>
    (this.character(id) ?? this.d10Character(id))?.name ??
    this.conflicts.findLast((each) => each.public_names?.[id])?.public_names?.[id] ??
    this.#names.get(id) ??
    t("Unknown {id}", { id: id.slice(-4) });

  /**
   * Keeps the names that events give, and finds in them the rolls whose answers were lost.
   * @param {LogEvent[]} events oldest first
   */
  learnFrom(events) {
    for (const event of events.filter(isShown)) {
      const { names, member_id: author, member_name: name } = event;
      for (const [id, each] of Object.entries({ ...(author && name && { [author]: name }), ...names })) {
        // An event older than the log in hand may have an outdated name.
        if (event.seq >= this.log.first || !this.#names.has(id)) this.#names.set(id, each);
      }
      this.#unanswered.get(event.proof?.client_seed ?? "")?.answerWith(event);
    }
  }

  /**
   * Calls an operation that changes nothing, such as odds or a price.
   * @template {OperationId} Id
   * @param {Id} operation
   * @param {Fields<Id>} [fields]
   * @returns {Promise<Answer<Id>>}
   */
  read = (operation, fields) => send(this.callOf(operation, fields));

  /**
   * A dry run, which throws the refusal that a change would get.
   * @template {OperationId} Id
   * @param {Id} operation
   * @param {Fields<Id>} fields
   */
  async tryOut(operation, fields) {
    const { table, token } = this.seat;
    const client = clientWith({ table, token, retries: 0 });
    const refusal = await client.dryRun(Object(operation).valueOf(), Object(fields));
    if (refusal) throw refusal;
    return null;
  }

  /**
   * Makes a change, once for each press. If it rolls, the log checks that its dice used this page's seed.
   * @template {OperationId} Id
   * @param {Press} press
   * @param {Id} operation
   * @param {Fields<Id>} [fields]
   * @param {number} [version] the change is refused unless its resource still has this one
   * @returns {Promise<Answer<Id>>}
   */
  async send(press, operation, fields, version) {
    const change = press.change({ ...this.callOf(operation, fields), version });
    const { seed } = change;
    // Only an event can stand in for the answer, and these operations give something else.
    if (seed && !/chat$|^create_/.test(operation)) this.#unanswered.set(seed, change);
    const answer = await this.#send(change);
    this.#unanswered.delete(seed ?? "");
    if (!seed && !Object(fields).faces) return answer;
    const event = await this.#eventOf(answer);
    if (!event?.seq) return answer;
    const rolled =
      event.proof ||
      (isShown(event)
        ? rollsIn(event.type, event.data).some((roll) => roll.result)
        : !/d10_|chat$/.test(operation));
    if (seed && rolled) this.log.expectSeed(event.seq, seed);
    const resource = Object.entries(fields ?? {}).find(([name]) => name.endsWith("_id"))?.[1];
    this.ownRoll = { seq: event.seq, resource: String(resource ?? ""), hidden: !isShown(event) };
    this.notify();
    return answer;
  }

  /**
   * A roll that makes a resource, as initiative makes a combat, is answered with that resource.
   * @param {any} answer
   * @returns {Promise<LogEvent | undefined>}
   */
  async #eventOf(answer) {
    if (!answer.version) return answer.events?.find((/** @type {LogEvent} */ each) => each.proof) ?? answer;
    return (await this.read("list_events", { resource: answer.id, limit: 1 })).items[0];
  }

  /**
   * Sends only the fields that differ between the two bodies, and nothing if none does.
   * @param {Press} press
   * @param {OperationId} operation
   * @param {object} ids those in its path
   * @param {object} before
   * @param {object} after
   */
  async edit(press, operation, ids, before, after) {
    const edits = editsOf(before, after);
    if (Object.keys(edits).length) await this.send(press, operation, { ...ids, ...edits });
  }

  /**
   * @param {OperationId} operation
   * @param {object} [fields]
   */
  callOf = (operation, fields) => callAt(this.seat, operation, fields);

  /** @param {import("../core/press.js").Change} change */
  async #send(change) {
    const answer = await change.send();
    if (this.phase !== "live") this.#store.reconnect();
    // If the stream does not deliver this page's own event, it is broken, so reconnect.
    else setTimeout(() => answer?.seq > this.log.head.seq && this.#store.reconnect(), OWN_EVENT_TIMEOUT_MS);
    return answer;
  }

  notify() {
    this.changed.set(this.changed.value + 1);
  }
}
