/** A GM's webhooks. They write no events, so their dialog reads them again while it is open. */

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../core/hooks.js";
import { dateTime, LANGUAGES, locale, t } from "../core/i18n.js";
import { term, terms } from "../core/labels.js";
import { div, li, p, small, strong, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button, CopyButton } from "../ui/buttons.js";
import { confirmButton, formDialog, showDialog } from "../ui/dialogs.js";
import { choiceField, selectField } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { secretBox } from "../ui/links.js";
import { badge, failureNotice, loading, notice, taskFailure, textOf } from "../ui/notices.js";
import { splitList, textField } from "../ui/typed-fields.js";

const REFRESH_MS = 2000;
const SETTING = "ROLLWRIGHT_WEBHOOK_HOSTS=discord.com";

/** @type {Record<string, import("../ui/notices.js").Tone>} */
const TONES = { active: "good", failing: "warn", disabled: "bad" };

/** @param {Session} session */
export const showWebhooks = (session) => showDialog(t("Webhooks"), h(Webhooks, { session }));

/**
 * Enough to tell it from the others. The whole URL may be a secret, and a GM's screen is often shared.
 * @param {Api["Webhook"]} webhook
 */
const nameOf = ({ url }) => url.replace(/^\w+:\/\/([^/?#]+).*?(.{0,4})$/, "$1 …$2").replace(/ …$/, "");

/**
 * @param {Session} session
 * @param {string} secret
 */
function showSecret(session, secret) {
  const done = button(t("Back to the webhooks"), () => showWebhooks(session));
  showDialog(t("Signing secret"), [
    p("muted", t("Your service checks each event with it. It is shown only now.")),
    secretBox(t("Signing secret"), secret),
    div("row end", done, h(CopyButton, { label: t("Copy the secret"), text: secret, kind: "primary" })),
  ]);
}

/** @param {Session} session */
function newWebhook(session) {
  /** @type {[string, string][]} */
  const views = session.members.map(({ id, name }) => [id, name]);
  formDialog({
    title: t("New webhook"),
    verb: t("Add"),
    initial: {
      format: /** @type {"discord" | "event"} */ ("discord"),
      url: "",
      locale: locale.value,
      member: "",
      types: "",
    },
    fields: ({ bind, values }) => [
      choiceField(t("Send to"), bind("format"), terms("webhook.format", "discord", "event")),
      textField(t("URL"), bind("url"), {
        required: true,
        maxLength: 2000,
        attributes: { inputMode: "url", autocapitalize: "off", spellcheck: false },
      }),
      p(
        "muted wide",
        values.format === "discord"
          ? t("In Discord, edit the channel, open Integrations, make a webhook, and copy its URL.")
          : t("Each event is posted there as signed JSON."),
      ),
      selectField(t("Language of the text"), bind("locale"), Object.entries(LANGUAGES)),
      selectField(t("Sees as"), bind("member"), [["", term("role", "spectator")], ...views]),
      values.member &&
        div(
          "wide",
          notice(
            "warn",
            t("It will send all that {name} sees, private things too.", {
              name: session.memberName(values.member),
            }),
          ),
        ),
      moreFields(textField(t("Only these types"), bind("types"), { maxLength: 2000, placeholder: "d10.*" })),
    ],
    async submit({ member, types, ...body }, press) {
      const listed = splitList(types);
      const chosen = { member: member || undefined, types: listed.length ? listed : undefined };
      const made = await session.send(press, "create_webhook", { ...body, ...chosen });
      if (body.format === "discord") showWebhooks(session);
      else showSecret(session, String(made.secret));
    },
  });
}

/** @param {{session: Session, webhook: Api["Webhook"], refresh: () => void}} props */
function Webhook({ session, webhook, refresh }) {
  const task = useTask(webhook.last_error_at);
  const [ids, name] = [{ webhook_id: webhook.id }, nameOf(webhook)];
  const view = webhook.member ? session.memberName(webhook.member) : term("role", "spectator");
  const facts = [term("webhook.format", webhook.format), `${t("Sees as")}: ${view}`];
  const resume = () => task.run((press) => session.send(press, "resume_webhook", ids).finally(refresh));
  const remove = confirmButton({
    verb: t("Delete"),
    name,
    warning: t("Events that it has not yet delivered will not be sent."),
    submit: (press) => session.send(press, "delete_webhook", ids).then(() => showWebhooks(session)),
  });
  return li(
    "stack tight",
    div(
      "heading",
      strong("grow", name),
      badge(term("webhook.status", webhook.status), TONES[webhook.status]),
    ),
    small("muted", [...facts, ...(webhook.types ?? [])].join(" · ")),
    webhook.last_error_at && div("", p("", textOf(webhook)), small("muted", dateTime(webhook.last_error_at))),
    div(
      "row",
      webhook.status !== "active" &&
        button(webhook.status === "disabled" ? t("Resume") : t("Try now"), resume, {
          kind: "small",
          busy: task.busy,
        }),
      remove,
    ),
    taskFailure(task),
    Boolean(task.result) &&
      webhook.status === "failing" &&
      p({ class: "muted", role: "status" }, t("Trying again…")),
  );
}

/** @param {{session: Session}} props */
function Webhooks({ session }) {
  const [reads, setReads] = useState(0);
  const refresh = () => setReads((count) => count + 1);
  const { answer, failure, stale } = useQuery(reads, () => session.read("list_webhooks"));
  useEffect(() => {
    const timer = stale || failure ? undefined : setTimeout(refresh, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [stale, failure]);
  if (!answer) return failureNotice({ failure }) ?? loading();
  return [
    p("muted", t("Send this table’s events to a Discord channel, or to a service of your own.")),
    !answer.enabled &&
      notice(
        "warn",
        t(
          "Webhooks are off on this server. Its operator turns them on by starting it with the allowed hosts, as in {setting}",
          { setting: SETTING },
        ),
      ),
    answer.items.length > 0 &&
      ul(
        "people",
        answer.items.map((webhook) => h(Webhook, { key: webhook.id, session, webhook, refresh })),
      ),
    answer.enabled &&
      div(
        "row end",
        button(t("New webhook"), () => newWebhook(session), { kind: "primary", icon: "plus" }),
      ),
  ];
}
