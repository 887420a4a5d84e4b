/** A box to paste a sheet into. The server reads it, and the fields follow as the text changes. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { failureNotice, notice, textOf } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { draftOf, withChange } from "./sheet-draft.js";
import { costText } from "./sheet-view.js";

/** @import { Draft } from "./sheet-draft.js" */
/** @typedef {{name: string, description: string, draft: Draft, purse?: Partial<Api["D10Cost"]>}} Pasted */

const MAX_LENGTH = 50_000;

/**
 * `onto` is the sheet that the form was opened with, if it is not a new one. A monster has no `purse`.
 * @param {{session: Session, form: Form<Pasted>, onto?: Api["D10Sheet"], purse?: Api["D10Cost"]}} props
 */
export function SheetPaste({ session, form, onto, purse }) {
  const [text, setText] = useState("");
  const asked = text.trim() && [...text].length <= MAX_LENGTH ? text : null;
  /** @type {Query<Api["D10SheetReading"]>} */
  const reading = useQuery(asked, () => session.read("read_d10_sheet", { text, onto }));
  const { answer, failure, stale } = reading;
  const opened = useRef(form.values.draft).current;
  const applied = useRef({ name: "", description: "", draft: opened });

  // Only what differs from the last reading is taken, so that what was set by hand stays.
  useLayoutEffect(() => {
    if (failure || (asked && stale)) return;
    const [{ name, description, draft }, last] = [form.values, applied.current];
    const isTyped = name.trim() && name !== last.name;
    const next = {
      name: isTyped ? "" : (answer?.name ?? ""),
      description: answer?.description ?? "",
      draft: answer ? draftOf(answer.sheet) : opened,
    };
    applied.current = next;
    const own = description.replace(last.description, "").trim();
    form.update({
      name: isTyped ? name : next.name,
      description: [own, own.includes(next.description) ? "" : next.description].filter(Boolean).join("\n"),
      draft: withChange(draft, last.draft, next.draft),
      purse: (session.isGm && Object(answer?.purse)) || {},
    });
  }, [answer, stale]);

  const stated = purse && answer?.purse && costText({ ...purse, ...Object(answer.purse) });
  const warnings = answer?.warnings.map((each) =>
    p("", t("Line {line}: {text}", { ...each, text: textOf(each) })),
  );
  return div(
    "stack tight wide",
    textField(
      t("Paste a sheet"),
      { value: text, onChange: setText },
      {
        multiline: true,
        maxLength: MAX_LENGTH,
        placeholder: t("Strength 3, Dexterity 4, Athletics 2 (climbing)"),
        notReady: asked !== null && (stale || Boolean(failure)) && t("This text has not been read yet"),
        attributes: { spellcheck: false, autocapitalize: "off" },
      },
    ),
    failureNotice(reading),
    stated &&
      stated !== costText(purse) &&
      notice(
        "warn",
        session.isGm
          ? t("Saving also sets the purse: {purse}.", { purse: stated })
          : t("Only a GM sets a purse: ask one to make it {purse}.", { purse: stated }),
      ),
    Boolean(warnings?.length) && notice("warn", warnings),
  );
}
