import { h } from "preact";
import { useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { apiKey, lacksKey, refusedTokens, usableSeats } from "../core/keys.js";
import { hasMistyped } from "../core/numbers.js";
import { details, div, pre, small, summary } from "../core/tags.js";
import { CopyButton } from "../ui/buttons.js";

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {{path: string, body: unknown}} props */
function Curl({ path, body }) {
  useStore(refusedTokens);
  if (hasMistyped(body)) return null;
  const usesToken = lacksKey() && usableSeats().length > 0;
  const variable = usesToken ? "ROLLWRIGHT_TOKEN" : (apiKey.value || lacksKey()) && "ROLLWRIGHT_API_KEY";
  const text = [
    `curl ${quoted(new URL(path, location.href).href)}`,
    "-H 'Content-Type: application/json'",
    ...(variable ? [`-H "Authorization: Bearer $${variable}"`] : []),
    `-d ${quoted(JSON.stringify(body))}`,
  ].join(" \\\n  ");
  return div(
    "curl",
    details(
      "more",
      summary("", t("The request")),
      pre("", text),
      usesToken && small("muted", t("Your token is the part of your link after the last slash.")),
    ),
    h(CopyButton, { label: t("Copy as curl"), text, kind: "quiet small" }),
  );
}

/**
 * A request as a shell command. It names a variable for the API key or the token, which is never copied.
 * @param {string} path
 * @param {unknown} body
 */
export const curl = (path, body) => h(Curl, { path, body });
