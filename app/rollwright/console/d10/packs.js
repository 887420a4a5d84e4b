/** Taking a catalogue from one table to another, as a file. */

import { saveFile } from "../core/files.js";
import { locale, t } from "../core/i18n.js";
import { div, input, label, span } from "../core/tags.js";
import { formDialog } from "../ui/dialogs.js";
import { choiceField, toggle } from "../ui/fields.js";
import { textField } from "../ui/typed-fields.js";
import { notChosen } from "./roll-parts.js";

/** The server hangs up on a longer body, which a browser reports only as no answer. */
const MAX_BYTES = 1_000_000;

/** @param {File} file */
async function textIn(file) {
  if (file.size > MAX_BYTES) throw notChosen(t("A pack is at most 1 MB: split this one."));
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A guess at any other encoding could store wrong names in silence.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw notChosen(
      t("This file cannot be read: save it as {encoding}, or paste its text.", { encoding: "UTF-8" }),
    );
  }
}

/** @param {string} text a saved pack, or lines */
function packIn(text) {
  if (!text.trimStart().startsWith("{")) return { text };
  try {
    return JSON.parse(text);
  } catch {
    throw notChosen(t("This pack is cut short or damaged."));
  }
}

/** @param {Session} session */
export function loadPack(session) {
  /** @type {File | undefined} */
  let file;
  formDialog({
    title: t("Load a pack"),
    verb: t("Add"),
    initial: { source: "file", chosen: 0, text: "", overwrite: false },
    fields: ({ bind, update, values }) => [
      choiceField(
        t("Load a pack"),
        { value: values.source, onChange: (source) => update({ source, chosen: 0 }) },
        [
          ["file", t("File")],
          ["text", t("Text")],
          ["sample", t("Our sample")],
        ],
        "modes",
      ),
      values.source === "file" &&
        label(
          "field wide",
          span("label", t("A saved pack, or a line for each entry")),
          input({
            type: "file",
            accept: ".json,.txt",
            onChange(event) {
              file = event.currentTarget.files?.[0];
              update({ chosen: Date.now() }); // another file is another press
            },
          }),
        ),
      values.source === "text" &&
        textField(t("A saved pack, or a line for each entry"), bind("text"), {
          multiline: true,
          required: true,
          maxLength: 300_000,
        }),
      div("wide", toggle(t("Replace entries that have the same name"), bind("overwrite"))),
    ],
    async submit({ source, chosen, text, overwrite }, press) {
      if (source === "file" && !(chosen && file)) throw notChosen(t("Choose a file."));
      const pack =
        source === "sample"
          ? { sample: locale.value }
          : packIn(source === "file" && file ? await textIn(file) : text);
      // Only these, as a file must not choose the table or the owner.
      const { entries, text: lines, sample } = pack;
      await session.send(press, "add_d10_pack", { entries, text: lines, sample, overwrite });
    },
  });
}

/**
 * A large catalogue comes as several files.
 * @param {Session} session
 * @param {string} [after]
 */
export async function savePack(session, after, part = 1) {
  const { entries, next } = await session.read("get_d10_pack", { after });
  saveFile(new Blob([JSON.stringify({ entries })]), `${session.table.name}-${part}.json`);
  if (next) await savePack(session, next, part + 1);
}
