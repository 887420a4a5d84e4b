import { h } from "preact";
import { t } from "../core/i18n.js";
import { article, div, li, p, span, strong, ul } from "../core/tags.js";
import { cardHeading, manage, useCard } from "../table/cards.js";
import { renameDialog } from "../table/edit-dialog.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { badge } from "../ui/notices.js";
import { plays } from "./challenges.js";
import { rankPips } from "./character-card.js";
import { availableCharacters, joinConflict, leaveConflict, stopConflict } from "./conflict-dialogs.js";
import { useSeenToFall } from "./conflict-history.js";
import { isMine } from "./moves.js";
import { offerAspect, offerList } from "./offers.js";
import { Round } from "./round.js";

/**
 * @param {Session} session
 * @param {string} id
 * @param {boolean} seenToFall
 */
function drawParticipant(session, id, seenToFall) {
  const sheet = session.character(id);
  return div(
    { key: id, class: "participant" },
    div(
      "row",
      !sheet && !session.isGm && icon("hidden"), // a GM lacks only deleted sheets
      strong("", session.characterName(id)),
      sheet?.standing === false && badge(t("Out"), "bad", "cross"),
      seenToFall && badge(t("Seen to fall"), "warn"),
    ),
    sheet &&
      ul(
        "",
        sheet.aspects.map((aspect) => li("heading", span("grow muted", aspect.name), rankPips(aspect))),
      ),
  );
}

/** @param {Api["Conflict"]} conflict */
export function outcomeBadge({ status, outcome, winner, sides }) {
  if (status === "active") return null;
  const winningSide = sides[winner ?? -1];
  if (winningSide) return badge(t("Victory: {name}", winningSide), "good", "flag");
  return badge(outcome === "draw" ? t("A draw") : t("Stopped"), "", "equal");
}

/** @param {{session: Session, conflict: Api["Conflict"]}} props */
export function ConflictCard({ session, conflict }) {
  const active = conflict.status === "active";
  const participants = conflict.sides.flatMap((side) => side.characters);
  /** @type {import("./conflict-dialogs.js").Candidates} */
  const mine = session.characters
    .filter((each) => participants.includes(each.id) && isMine(session, each.id))
    .map(({ id, name }) => [id, name]);
  const mayJoin = availableCharacters(session, participants);
  const seenToFall = useSeenToFall(session, conflict);
  const givers = session.characters.filter(
    ({ id }) =>
      session.may("create_offer", { id }) &&
      plays(session, id) &&
      conflict.sides.some(({ characters }) => characters.includes(id) && characters.length > 1),
  );
  const ids = { conflict_id: conflict.id };
  const { offers } = useCard(session, conflict, ids);
  return article(
    { class: "card stack tight", "aria-label": conflict.name },
    cardHeading(conflict.name, [t("Rounds so far: {round}", conflict)], outcomeBadge(conflict)),
    div(
      "sides",
      conflict.sides.map((side) =>
        div(
          "conflict-side",
          p("small-heading", side.name),
          side.characters.map((id) => drawParticipant(session, id, seenToFall.includes(id))),
        ),
      ),
    ),
    active && offerList(session, participants),
    active &&
      !session.isGm &&
      givers.length > 0 &&
      div(
        "row",
        button(t("Offer help"), () => offerAspect(session, givers), { kind: "small" }),
      ),
    // The key clears a GM's own fields when the role is lost.
    h(Round, { key: session.isGm, session, conflict, seenToFall }),
    active &&
      manage(
        mayJoin.length > 0 &&
          offers("add_participant", t("Bring someone in"), () => joinConflict(session, conflict, mayJoin)),
        offers("remove_participant", t("Withdraw"), () => leaveConflict(session, conflict, mine)),
        offers("update_conflict", t("Rename"), () =>
          renameDialog(session, ["update_conflict", ids], conflict.name),
        ),
        offers("finish_conflict", t("End the conflict"), () => stopConflict(session, conflict)),
      ),
  );
}
