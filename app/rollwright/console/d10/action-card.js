import { useQuery } from "../core/hooks.js";
import { duration, percent, t } from "../core/i18n.js";
import { article, div, p } from "../core/tags.js";
import { cardHeading, manage, privacyBadge, useCard } from "../table/cards.js";
import { lastRoll } from "../table/last-roll.js";
import { button } from "../ui/buttons.js";
import { shortFigure } from "../ui/charts.js";
import { badge } from "../ui/notices.js";
import { adjustAction, editAction, resumeAction, rollPeriods } from "./action-dialogs.js";
import { actionProgress, statusBadge } from "./progress.js";
import { traitName } from "./traits.js";

/** @param {Api["Action"]} action */
export const isUnderWay = ({ status }) => status === "active" || status === "paused";

/**
 * The sheet that gives an action's pool, with the working if this member may see it.
 * @param {Session} session
 * @param {Api["Action"]} action
 */
function sheetNote(session, { character, traits, specialty, modifier }) {
  const working = [
    traits?.map(traitName).join(" + "),
    specialty && `(${specialty})`,
    modifier && `${modifier > 0 ? "+" : "−"} ${Math.abs(modifier)}`,
  ].filter(Boolean);
  return character && [session.characterName(character), working.join(" ")].filter(Boolean).join(": ");
}

/**
 * The sheets that a collaborator brings to another member's action, unless that must be rolled as it stands.
 * @param {Session} session
 * @param {Api["Action"]} action
 */
function ownSheetsFor(session, { character, locked, owner, collaborators = [] }) {
  const { id: me } = session.me;
  if (!character || locked || owner === me || !collaborators.includes(me)) return [];
  const own = session.d10Characters.filter(
    (each) => each.owner === me && !each.npc && session.may("roll_d10_character_check", each),
  );
  return own.some(({ id }) => id === character) ? [] : own;
}

/** @param {{session: Session, action: Api["Action"]}} props */
export function ActionCard({ session, action }) {
  const ids = { action_id: action.id };
  const underWay = isUnderWay(action);
  const versions = [action.version, session.d10Character(action.character ?? "")?.version];
  const odds = useQuery(underWay ? versions : null, () => session.read("get_action_odds", ids));
  const restarted = session.actions.some((other) => other.restart_of === action.id);
  const { task, offers, sends, confirms, deleteButton, hideOrShow, failure } = useCard(
    session,
    action,
    ids,
    restarted,
  );
  const { collaborators = [] } = action;
  const mayRoll = session.may("roll_action", action);
  const waitsForGm = session.may("update_action", action) && !session.may("delete_action", action);
  const [own, ...moreOwn] = ownSheetsFor(session, action);
  const rolledFor = own?.id ?? action.character;
  // With several sheets, or with traits that are hidden, the collaborator has to choose.
  const roll = () =>
    own && (moreOwn.length || !action.traits)
      ? rollPeriods(session, action, own.id)
      : task.run((press) => session.send(press, "roll_action", { ...ids, character: own?.id }));

  return article(
    { class: "card stack tight", "aria-label": action.name },
    cardHeading(
      action.name,
      [
        [...new Set([action.owner, ...collaborators])].map((id) => session.memberName(id)).join(", "),
        sheetNote(session, action),
        !action.traits && `${t("Dice pool")} ${action.pool}`,
        action.again !== 10 && `${t("Extra die on")}: ${action.again > 10 ? t("Never") : `${action.again}+`}`,
        action.bonus_successes > 0 && `${t("Bonus successes")} ${action.bonus_successes}`,
        action.lost_successes > 0 && `${t("Lost successes")} ${action.lost_successes}`,
        t("{period} a roll", { period: action.period.label ?? duration(action.period) }),
        action.pace === "repeated" && `${t("DC of a step")} ${action.step_dc}`,
      ],
      privacyBadge(action),
      action.locked && underWay && badge(t("Only a GM changes it")),
      action.blunders && badge(t("Blunders on"), "warn"),
      statusBadge(action),
    ),
    actionProgress(action),
    div(
      "heading",
      div(
        "row",
        mayRoll && button(t("Roll a period"), roll, { kind: "primary", icon: "die", busy: task.busy }),
        mayRoll &&
          collaborators.length > 0 &&
          rolledFor &&
          moreOwn.length === 0 &&
          p("muted", t("{verb}: {name}", { verb: t("Dice from"), name: session.characterName(rolledFor) })),
        offers("resume_action", t("Resume"), () => resumeAction(session, action)),
        !restarted && sends("restart_action", t("Start again")),
        session.isGm &&
          action.status === "expired" &&
          !restarted &&
          p("muted", t("To give it more time, undo its last period in the log, and then edit its deadline.")),
        waitsForGm && action.status === "paused" && p("muted", t("Only a GM can resume this action.")),
        waitsForGm &&
          !(underWay || restarted || action.status === "completed") &&
          p("muted", t("Only a GM can start this action again.")),
      ),
      odds.answer && shortFigure(percent(odds.answer.completed), t("to finish"), odds.stale),
    ),
    failure ?? lastRoll(session, action),
    manage(
      offers("roll_action", t("Roll with changes"), () => rollPeriods(session, action, own?.id)),
      waitsForGm
        ? confirms("pause_action", t("Pause"), t("Only a GM can resume “{name}” once it is paused.", action))
        : sends("pause_action", t("Pause")),
      offers("adjust_action", t("Adjust"), () => adjustAction(session, action)),
      underWay && offers("update_action", t("Edit"), () => editAction(session, action)),
      !waitsForGm && hideOrShow("update_action"),
      confirms("abandon_action", t("Abandon"), t("All progress on “{name}” will be lost.", action)),
      deleteButton("delete_action"),
    ),
  );
}
