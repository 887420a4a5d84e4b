/** What the cards of actions, characters and conflicts share. */

import { useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { details, div, h2, h3, header, p, summary } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { confirmDialog } from "../ui/dialogs.js";
import { selectField } from "../ui/fields.js";
import { badge, taskFailure } from "../ui/notices.js";

/**
 * @param {string} title
 * @param {Child} [action]
 */
export const sectionHeading = (title, action) => header("heading", h2("", title), action);

/** @type {(label: string, act: () => void) => Child} */
export const addButton = (label, act) => button(label, act, { kind: "small", icon: "plus" });

/**
 * Cards, newest first. One that ends while it is watched keeps its place, so that its last roll is seen.
 * @template {{id: string}} Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} isOngoing
 * @param {(item: Item) => Child} draw
 */
export function useCards(items, isOngoing, draw) {
  const [past] = useState(
    () => new Set(items.slice(0, -1).flatMap((item) => (isOngoing(item) ? [] : item.id))),
  );
  const [all, setAll] = useState(false);
  const shown = items.filter((item) => all || isOngoing(item) || !past.has(item.id));
  const count = items.length - shown.length;
  return [
    shown.reverse().map(draw),
    count > 0 &&
      button(t("Show the finished ones ({count})", { count }), () => setAll(true), { kind: "quiet" }),
  ];
}

/**
 * @param {string} name
 * @param {Child[]} facts
 * @param {Child[]} badges
 */
export const cardHeading = (name, facts, ...badges) =>
  header(
    "heading top",
    div("grow", h3("", name), p("muted", facts.filter(Boolean).join(" · "))),
    div("row end", ...badges),
  );

/** @param {{visibility: string}} resource */
export const privacyBadge = ({ visibility }) =>
  visibility !== "public" && badge(term("visibility", visibility), "accent", "hidden");

/**
 * A card's buttons. Each is drawn only if the server allows its operation for this resource.
 * @param {Session} session
 * @param {{id: string, name: string, version: number, visibility?: string}} resource
 * @param {object} ids those in the resource's path, such as `{ character_id: id }`
 * @param {unknown} [moreInputs] anything else that the buttons depend on
 */
export function useCard(session, resource, ids, moreInputs) {
  const task = useTask([resource.version, session.me.role, moreInputs]);
  /** @type {(operation: OperationId, label: string, onPress: () => void) => Child} */
  const offers = (operation, label, onPress) =>
    session.may(operation, resource) && button(label, onPress, { kind: "small", busy: task.busy });
  /** @type {(operation: OperationId, body?: object) => (press: Press) => Promise<unknown>} */
  const sending = (operation, body) => (press) => session.send(press, operation, { ...ids, ...body });
  /** @type {(operation: OperationId, label: string, body?: object) => Child} */
  const sends = (operation, label, body) =>
    offers(operation, label, () => task.run(sending(operation, body)));
  /** @type {(operation: OperationId, verb: string, warning: string, body?: object) => Child} */
  const confirms = (operation, verb, warning, body) =>
    offers(operation, verb, () =>
      confirmDialog({ verb, name: resource.name, warning, submit: sending(operation, body) }),
    );
  /** @param {OperationId} operation */
  const deleteButton = (operation) =>
    confirms(
      operation,
      t("Delete"),
      t("“{name}” will leave the table. A GM can undo this from the log.", resource),
    );
  /** @param {OperationId} operation */
  const hideOrShow = (operation) =>
    resource.visibility === "public"
      ? sends(operation, t("Hide"), { visibility: "private" })
      : confirms(
          operation,
          t("Show to all"),
          t("Everyone will see “{name}”. Hiding it again will not take back what they saw.", resource),
          { visibility: "public" },
        );
  // If the card changed while an answer was being lost, it already shows what happened.
  const failure = task.failure?.status === 0 && !task.retry ? undefined : taskFailure(task);
  return { task, offers, sends, confirms, deleteButton, hideOrShow, failure };
}

/** @param {Child[]} buttons the rarer ones, folded away */
export const manage = (...buttons) =>
  buttons.some(Boolean) && details("more", summary("", t("Manage")), div("row", ...buttons));

/**
 * @param {Session} session
 * @param {Bound<string>} bound
 */
export function ownerField(session, bound) {
  const owners = session.members.filter((each) => each.role !== "spectator").map((each) => each.id);
  const ids = [...new Set([...owners, bound.value])];
  return (
    session.isGm &&
    selectField(
      t("Played by"),
      bound,
      ids.map((id) => [id, session.memberName(id)]),
    )
  );
}
