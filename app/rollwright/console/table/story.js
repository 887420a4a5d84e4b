/** What makes the log a story: notes, chapters and the transcript. */

import { saveFile } from "../core/files.js";
import { fetchFile } from "../core/http.js";
import { t } from "../core/i18n.js";
import { nameAndRole } from "../core/labels.js";
import { details, div, p, strong, summary } from "../core/tags.js";
import { button } from "../ui/buttons.js";
import { confirmButton, formDialog } from "../ui/dialogs.js";
import { choiceField, selectField, toggle } from "../ui/fields.js";
import { textField } from "../ui/typed-fields.js";
import { renameDialog } from "./edit-dialog.js";

const EXTENSIONS = { html: "html", markdown: "md", text: "txt" };

/** @param {Session} session */
const writeNote = (session) =>
  formDialog({
    title: t("Add a note"),
    verb: t("Write it in the log"),
    initial: { text: "", hidden: false },
    fields: ({ bind }) => [
      textField(t("What happens"), bind("text"), {
        required: true,
        multiline: true,
        maxLength: 10_000,
        attributes: { class: "tall" },
      }),
      div("wide", toggle(t("Only for me and the GMs"), bind("hidden"))),
    ],
    submit: ({ text, hidden }, press) =>
      session.send(press, "add_note", { text, visibility: hidden ? "private" : "public" }),
  });

/**
 * @param {Session} session
 * @param {Api["Chapter"]} [current]
 */
const beginChapter = (session, current) =>
  formDialog({
    title: t("New chapter"),
    verb: t("Start"),
    initial: { name: "" },
    fields: ({ bind }) => [
      textField(t("of a thing|Name"), bind("name"), { required: true }),
      current && p("wide muted", t("This ends “{name}”.", current)),
    ],
    submit: (values, press) => session.send(press, "create_chapter", values),
  });

/**
 * @param {Session} session
 * @param {Api["Chapter"]} chapter
 */
function currentChapter(session, chapter) {
  const { name } = chapter;
  const [ids, title] = [{ chapter_id: chapter.id }, t("Chapter: {name}", { name })];
  if (!session.may("end_chapter", chapter)) return p("muted", strong("", title));
  const rename = () => renameDialog(session, ["update_chapter", ids], name);
  const end = confirmButton({
    verb: t("End the chapter"),
    name,
    warning: t("What happens next belongs to no chapter, until a new one begins."),
    submit: (press) => session.send(press, "end_chapter", ids),
  });
  return details("more", summary("", title), div("row", button(t("Rename"), rename, { kind: "small" }), end));
}

/** @param {Session} session */
function downloadTranscript(session) {
  /** @type {[string, string][]} */
  const chapters = session.chapters.toReversed().map(({ id, name }) => [id, name]);
  /** @type {[string, string][]} */
  const readers = session.members.map(({ id, name, role }) => [id, nameAndRole(name, role)]);
  formDialog({
    title: t("Transcript"),
    verb: t("Download"),
    initial: { format: /** @type {keyof typeof EXTENSIONS} */ ("html"), chapter: "", reader: session.me.id },
    fields: ({ bind }) => [
      choiceField(t("Format"), bind("format"), [
        ["html", t("Web page")],
        ["markdown", "Markdown"],
        ["text", t("Plain text")],
      ]),
      chapters.length > 0 &&
        selectField(t("Chapter"), bind("chapter"), [["", t("The whole log")], ...chapters]),
      session.isGm && selectField(t("As seen by"), bind("reader"), readers),
      p(
        "wide muted",
        session.isGm
          ? t("It has the secrets that this person sees. For a copy to share, choose a spectator.")
          : t("The log as a story. It has all that you can see, private things too."),
      ),
    ],
    async submit({ format, chapter, reader }) {
      const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const file = await fetchFile({
        ...session.callOf("get_transcript", { format, time_zone, ...(chapter && { chapter }) }),
        actingAs: reader === session.me.id ? undefined : reader,
      });
      const title = [session.table.name, chapters.find(([id]) => id === chapter)?.[1]].filter(Boolean);
      saveFile(file, `${title.join(" - ")}.${EXTENSIONS[format]}`);
    },
  });
}

/** @param {Session} session */
export function storyControls(session) {
  const current = session.chapters.find(({ status }) => status === "active");
  const small = { kind: "small" };
  return div(
    "stack tight",
    div(
      "row",
      session.may("add_note") && button(t("Add a note"), () => writeNote(session), small),
      session.may("create_chapter") && button(t("New chapter"), () => beginChapter(session, current), small),
      button(t("Transcript"), () => downloadTranscript(session), small),
    ),
    current && currentChapter(session, current),
  );
}
