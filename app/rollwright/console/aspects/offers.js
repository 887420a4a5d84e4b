/** Offering an Aspect to another character, for one roll. */

import { h } from "preact";
import { t } from "../core/i18n.js";
import { li, p, span, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { selectField, toggle } from "../ui/fields.js";
import { taskFailure } from "../ui/notices.js";
import { giverName, unspentAspects } from "./moves.js";

/**
 * Those whom a character may help: its companions in a conflict first, and then all that this member sees.
 * @param {Session} session
 * @param {string} giver
 */
export function receiversOf(session, giver) {
  const companions = session.conflicts
    .filter(({ status }) => status === "active")
    .flatMap(({ sides }) => sides.find((side) => side.characters.includes(giver))?.characters ?? []);
  const seen = session.characters
    .filter((each) => each.approved)
    .sort((one, other) => Number(one.npc) - Number(other.npc));
  return [...new Set([...companions, ...seen.map(({ id }) => id)])].filter((id) => id !== giver);
}

/**
 * @param {Session} session
 * @param {Api["Character"][]} givers
 */
export function offerAspect(session, givers) {
  /** @param {{giver: string, aspect: string, to: string}} values */
  function choiceOf(values) {
    const giver = /** @type {Api["Character"]} */ (givers.find(({ id }) => id === values.giver) ?? givers[0]);
    const [aspects, receivers] = [unspentAspects(giver), receiversOf(session, giver.id)];
    const aspect = aspects.find(({ id }) => id === values.aspect) ?? aspects[0];
    return {
      giver,
      aspects,
      aspect,
      receivers,
      to: receivers.includes(values.to) ? values.to : (receivers[0] ?? ""),
    };
  }
  formDialog({
    title: t("Offer help"),
    verb: t("Offer"),
    initial: { giver: givers[0]?.id ?? "", aspect: "", to: "", shields: false },
    fields({ bind, values }) {
      const { aspects, aspect, receivers, to } = choiceOf(values);
      return [
        givers.length > 1 &&
          selectField(
            t("Character"),
            bind("giver"),
            givers.map(({ id, name }) => [id, name]),
          ),
        selectField(
          t("Aspect"),
          { ...bind("aspect"), value: aspect?.id ?? "" },
          aspects.map((each) => [each.id, `${each.name} ${each.current_rank}`]),
        ),
        selectField(
          t("To"),
          { ...bind("to"), value: to },
          receivers.map((id) => [id, session.characterName(id)]),
        ),
        session.isGm && !aspect?.armor && toggle(t("As armour"), bind("shields")),
        p(
          "wide muted",
          aspect?.armor || values.shields
            ? t("Its player may shield with it in one roll. The damage then comes off this Aspect.")
            : t("Its player may take it as a helper in one roll."),
        ),
      ];
    },
    submit(values, press) {
      const { giver, aspect, to } = choiceOf(values);
      const use = aspect?.armor || values.shields ? "armor" : "help";
      return session.send(press, "create_offer", { character_id: giver.id, aspect: aspect?.id, to, use });
    },
  });
}

/** @type {(session: Session, giver: string, offer: Api["Offer"] | Api["ReceivedOffer"]) => string} */
const offerText = (session, giver, { aspect, to, use }) => {
  const names = { giver, aspect, to: session.characterName(to) };
  return use === "armor"
    ? t("{giver} offers “{aspect}” to {to} as armour", names)
    : t("{giver} offers “{aspect}” to {to} as help", names);
};

/** @param {{session: Session, giver: Api["Character"], offer: Api["Offer"]}} props */
function MadeOffer({ session, giver, offer }) {
  const task = useTask(null);
  const takeBack = () =>
    task.run((press) =>
      session.send(press, "withdraw_offer", { character_id: giver.id, offer_id: offer.id }),
    );
  return li(
    "heading",
    span("grow", offerText(session, giver.name, offer)),
    session.may("withdraw_offer", giver) &&
      button(t("Take back"), takeBack, { kind: "small", busy: task.busy }),
    taskFailure(task),
  );
}

/**
 * The offers that any of these characters has made or received, as far as this member knows.
 * @param {Session} session
 * @param {string[]} characters
 */
export function offerList(session, characters) {
  const made = session.characters.flatMap((giver) =>
    (giver.offers ?? [])
      .filter(({ to }) => characters.includes(giver.id) || characters.includes(to))
      .map((offer) => h(MadeOffer, { key: offer.id, session, giver, offer })),
  );
  const fromPrivate = session.offers
    .filter(({ to, character }) => characters.includes(to) && !session.character(character))
    .map((offer) => li({ key: offer.id }, offerText(session, giverName(session, offer), offer)));
  return made.length + fromPrivate.length > 0 && ul("pending", made, fromPrivate);
}
