import { useQuery } from "../core/hooks.js";
import { duration, percent, t } from "../core/i18n.js";
import { article, div, p } from "../core/tags.js";
import { cardHeading, manage, privacyBadge, useCardButtons } from "../table/cards.js";
import { lastRoll } from "../table/last-roll.js";
import { ACTIONS } from "../table/paths.js";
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

/** @param {{session: Session, action: Api["Action"]}} props */
export function ActionCard({ session, action }) {
  const path = `${ACTIONS}/${action.id}`;
  const underWay = isUnderWay(action);
  const versions = [action.version, session.d10Character(action.character ?? "")?.version];
  /** @type {Query<Api["ActionOdds"]>} */
  const odds = useQuery(underWay ? versions : null, () => session.call("GET", `${path}/odds`));
  const restarted = session.actions.some((other) => other.restart_of === action.id);
  const { task, smallButton, post, confirmed, deleteButton, hideOrShow, failure } = useCardButtons(
    session,
    path,
    action,
    restarted,
  );
  const active = action.status === "active";
  const paused = action.status === "paused";
  const restartable = !underWay && action.status !== "completed" && !restarted;
  const controls = session.controls(action);
  const { collaborators = [] } = action;
  const mayRoll = active && (controls || (session.canPlay && collaborators.includes(session.me.id)));
  const mayChange = controls && (session.isGm || !action.locked);
  const roll = () => task.run((press) => session.roll(press, `${path}/rolls`, {}));
  const pauseButton = mayChange
    ? post(t("Pause"), "pause")
    : confirmed(t("Pause"), t("Only a GM can resume “{name}” once it is paused.", action), (press) =>
        session.post(press, `${path}/pause`),
      );
  const abandonButton = confirmed(
    t("Abandon"),
    t("All progress on “{name}” will be lost.", action),
    (press) => session.post(press, `${path}/abandon`),
  );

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
      action.blunders && badge(t("Blunders on"), "warn"),
      statusBadge(action),
    ),
    actionProgress(action),
    div(
      "heading",
      div(
        "row",
        mayRoll && button(t("Roll a period"), roll, { kind: "primary", icon: "die", busy: task.busy }),
        mayChange && paused && smallButton(t("Resume"), () => resumeAction(session, action)),
        mayChange && restartable && post(t("Start again"), "restart"),
        session.isGm &&
          action.status === "expired" &&
          !restarted &&
          p("muted", t("To give it more time, undo its last period in the log, and then edit its deadline.")),
        controls &&
          !mayChange &&
          (paused || restartable) &&
          p(
            "muted",
            paused ? t("Only a GM can resume this action.") : t("Only a GM can start this action again."),
          ),
      ),
      odds.answer && shortFigure(percent(odds.answer.completed), t("to finish"), odds.stale),
    ),
    failure ?? lastRoll(session, action),
    manage(
      mayRoll && smallButton(t("Roll with changes"), () => rollPeriods(session, action)),
      controls && active && action.interruptible && pauseButton,
      session.isGm && underWay && smallButton(t("Adjust"), () => adjustAction(session, action)),
      controls && underWay && smallButton(t("Edit"), () => editAction(session, action)),
      mayChange && hideOrShow,
      controls && underWay && abandonButton,
      mayChange && deleteButton,
    ),
  );
}
