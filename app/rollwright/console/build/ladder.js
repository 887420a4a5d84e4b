import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { callStateless } from "../core/keys.js";
import { term } from "../core/labels.js";
import { caption, span, table, tbody, td, th, thead, tr } from "../core/tags.js";
import { failureNotice, loading } from "../ui/notices.js";

const headings = () => [t("Rank"), t("Dice"), t("narrow column|Target"), t("Price"), t("Trump")];

/**
 * The ranks, grouped by the access that they need, with those of the build marked.
 * @param {{ranks: number[]}} props
 */
export function Ladder({ ranks }) {
  /** @type {Query<Api["Ladder"]>} */
  const { answer, failure } = useQuery("ladder", () => callStateless("get_ladder"));
  if (!answer) return failureNotice({ failure }) ?? loading();
  /** @param {Api["Rung"]} rung */
  const drawRung = (rung) =>
    tr(
      ranks.includes(rung.rank) ? "taken" : "",
      th({ scope: "row" }, span("", rung.rank)),
      [`${rung.dice}d${rung.sides}`, rung.target, rung.price, rung.trump_price].map((cell) => td("", cell)),
    );
  return table(
    "ladder",
    caption("small-heading", t("The ladder")),
    thead(
      "",
      tr(
        "",
        headings().map((heading) => th({ scope: "col" }, heading)),
      ),
    ),
    [...new Set(answer.ranks.map((rung) => rung.access))].map((access) =>
      tbody(
        "",
        tr("tier", th({ scope: "rowgroup", colSpan: headings().length }, term("aspects.access", access))),
        answer.ranks.filter((rung) => rung.access === access).map(drawRung),
      ),
    ),
  );
}
