/** What is earned and spent between films: a film's end, the ledger, gifts and repairs. */

import { h } from "preact";
import { useQuery, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { term, terms } from "../core/labels.js";
import { div, li, p, ul } from "../core/tags.js";
import { liveDialog } from "../table/live-dialog.js";
import { formDialog, showDialog } from "../ui/dialogs.js";
import { manyField, selectField, toggle } from "../ui/fields.js";
import { group } from "../ui/forms.js";
import { failureNotice } from "../ui/notices.js";
import { optionalNumberField, textField } from "../ui/typed-fields.js";
import { named, postAmounts, reasonField } from "./character-dialogs.js";
import { conditionBadges, conditionsOf, pointsField } from "./conditions.js";
import { notChosen } from "./roll-parts.js";
import { NO_COST } from "./sheet-draft.js";
import { costFields, MAX_WOUNDS } from "./sheet-fields.js";
import { costText } from "./sheet-view.js";
import { gauge, woundTrack } from "./wound-track.js";

/** @import { CharacterDialog } from "./sheet-editor.js" */

/** @param {Session} session */
export const livingOf = (session) =>
  session.d10Characters.filter((each) => each.approved && each.derived.state !== "dead");

/** @type {(characters: Api["D10Character"][]) => [string, string][]} */
export const optionsOf = (characters) => characters.map(({ id, name }) => [id, name]);

/** @param {Api["D10Character"]} character */
const purseLine = ({ purse }) => p("wide", gauge(t("Purse"), costText(purse)));

/** @param {Session} session */
export function endFilm(session) {
  const played = livingOf(session).filter(({ npc }) => !npc);
  formDialog({
    title: t("End the film"),
    verb: t("End the film"),
    initial: { name: "", award: NO_COST, pay_for_repairs: true, cast: played.map(({ id }) => id) },
    fields: ({ bind }) => [
      textField(t("of a thing|Name"), bind("name")),
      manyField(t("Characters"), bind("cast"), optionsOf(played)),
      group(t("What each survivor gains"), costFields(bind("award"))),
      div(
        "wide",
        toggle(t("Each pays for its own repairs, as far as its purse goes"), bind("pay_for_repairs")),
      ),
      p("wide muted", t("Lighter wounds heal, pools refill, and the film’s effects end.")),
    ],
    submit: ({ name, cast, ...terms }, press) =>
      session.send(press, "end_d10_film", {
        ...terms,
        name: name.trim() || null,
        characters:
          cast.length < played.length
            ? livingOf(session).flatMap(({ id, npc }) => (npc || cast.includes(id) ? id : []))
            : null,
      }),
  });
}

/** @param {{session: Session, id: string}} props */
function Ledger({ session, id }) {
  useStore(session.changed);
  const ledger = useQuery([session.d10Character(id)?.version], () =>
    session.read("get_d10_ledger", { character_id: id }),
  );
  const { answer } = ledger;
  return [
    failureNotice(ledger),
    answer && [
      p(
        "gauges",
        gauge(t("Earned"), costText(answer.earned)),
        gauge(t("Spent in all"), costText(answer.spent)),
        gauge(t("Purse"), costText(answer.purse)),
      ),
      ul(
        "items",
        answer.lines.toReversed().map(({ text }) => li("", text)),
      ),
    ],
  ];
}

/** @type {CharacterDialog} */
export const showLedger = (session, character) =>
  showDialog(named(t("Ledger"), character).title, h(Ledger, { session, id: character.id }));

/** @type {CharacterDialog} */
export function passRewards(session, character) {
  const others = livingOf(session)
    .filter(({ id }) => id !== character.id)
    .toSorted((one, other) => Number(one.npc) - Number(other.npc));
  liveDialog(session, character, {
    ...named(t("Pass to a teammate"), character),
    initial: { to: "", cost: NO_COST, reason: "" },
    fields: ({ bind }, now) => [
      purseLine(now),
      div("wide", selectField(t("Teammate"), bind("to"), [["", "—"], ...optionsOf(others)])),
      costFields(bind("cost")).slice(1), // XP cannot be passed
      reasonField(bind("reason")),
    ],
    async submit({ to, cost: { points, branches }, reason }, press) {
      if (!to) throw notChosen(t("Choose a character."));
      await postAmounts(session, press, "transfer_d10_rewards", character, { points, branches }, reason, {
        to,
      });
    },
  });
}

/** @param {Session} session */
export const patientsOf = (session) =>
  livingOf(session).filter((each) => each.derived.wounds.aggravated > 0 || conditionsOf(each).length > 0);

/** @param {{patient: string, what: string, amount: number | null}} values */
const repairOf = ({ patient, what, amount }) => ({
  patient,
  ...(what === "aggravated"
    ? { aggravated: amount ?? MAX_WOUNDS }
    : what && { condition: what, points: amount }),
});

/** @param {{session: Session, payer: Api["D10Character"], repair: ReturnType<typeof repairOf>}} props */
function RepairPrice({ session, payer, repair }) {
  const price = useQuery([repair, session.d10Character(repair.patient)?.version], () =>
    session.read("price_d10_repair", { character_id: payer.id, ...repair }),
  );
  const cost = !price.stale && !price.failure && price.answer?.cost;
  return div(
    { class: "wide stack tight", "aria-busy": price.stale },
    p("gauges", gauge(t("Price"), cost ? costText(cost) : "…"), gauge(t("Purse"), costText(payer.purse))),
    failureNotice(price),
  );
}

/** @type {CharacterDialog} */
export function payForRepair(session, payer) {
  const patients = patientsOf(session);
  const first = patients.find(({ id }) => id === payer.id) ?? patients.find(({ npc }) => !npc) ?? patients[0];
  liveDialog(session, payer, {
    ...named(t("Pay for a repair"), payer),
    initial: { patient: first?.id ?? "", what: "", amount: /** @type {number | null} */ (null) },
    fields({ bind, update, values }, now) {
      const patient = session.d10Character(values.patient) ?? now;
      return [
        selectField(
          t("Patient"),
          { value: values.patient, onChange: (patient) => update({ patient, what: "" }) },
          optionsOf(patients),
        ),
        selectField(t("What is repaired"), bind("what"), [
          ["", t("Everything")],
          ["aggravated", term("d10.wound", "aggravated")],
          ...terms("d10.save_against", ...conditionsOf(patient)),
        ]),
        values.what === "aggravated"
          ? optionalNumberField(t("Most aggravated wounds to pay for"), bind("amount"), 1, MAX_WOUNDS)
          : values.what && pointsField(bind("amount")),
        div("wide stack tight", woundTrack(patient.derived.wounds), div("row", conditionBadges(patient))),
        h(RepairPrice, { session, payer: now, repair: repairOf(values) }),
      ];
    },
    submit: (values, press) =>
      session.send(press, "repair_d10_condition", { character_id: payer.id, ...repairOf(values) }),
  });
}
