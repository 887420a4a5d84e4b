/** The reader's language, and texts and numbers in it. */

import { stored } from "./store.js";

/** The translations are model-made. */
export const LANGUAGES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文", ru: "Русский" };

/**
 * The server writes these into the page, in every language, so that it can be changed while offline.
 * @typedef {object} Words
 * @property {string[]} locales
 * @property {Record<string, (string | string[] | null)[]>} messages each has a translation for each of `locales`
 * @property {Record<string, Api["Labels"]["labels"]>} labels what `get_words` gives in each language
 * @property {string} version of the release that this page came from
 */

/** @type {Words} */
export const WORDS = JSON.parse(document.getElementById("words")?.textContent ?? "");

/**
 * The place of each of the browser's plural categories among gettext's forms. English and Russian both give
 * `other`, which includes fractions, their second form. Chinese has only one.
 * @type {Record<string, number>}
 */
const PLURAL_FORMS = { one: 0, few: 1, many: 2, other: 1 };

function browserLanguage() {
  for (const tag of navigator.languages) {
    if (/^zh\b/i.test(tag)) return /^zh-(hant|tw|hk|mo)/i.test(tag) ? "zh-Hant" : "zh-Hans";
    if (/^(en|ru)\b/i.test(tag)) return tag.slice(0, 2).toLowerCase();
  }
  return "en";
}

export const locale = stored("locale", browserLanguage());

/** @type {Map<string, any>} */
const formatters = new Map();

/**
 * Making one takes far longer than using it, and a log shows dozens of times and numbers.
 * @template Options, Formatter
 * @param {new (locale: string, options: Options) => Formatter} Kind
 * @param {NoInfer<Options>} options
 * @returns {Formatter}
 */
function formatter(Kind, options) {
  const key = JSON.stringify([Kind.name, locale.value, options]);
  if (!formatters.has(key)) formatters.set(key, new Kind(locale.value, options));
  return formatters.get(key);
}

/** @param {string} message */
const translated = (message) => WORDS.messages[message]?.[WORDS.locales.indexOf(locale.value)];

/** @param {string} message */
const withoutContext = (message) => message.replace(/^[a-z ]+\|/, "");

/** @type {(text: string, values: Record<string, unknown>) => string} */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? "?"));

/**
 * A text in the reader's language.
 * @param {string} message a literal, in English. A word with two meanings starts with a context: `verb|Roll`.
 * @param {Record<string, unknown>} [values] what fills its `{places}`
 */
export const t = (message, values = {}) =>
  filled(String(translated(message) ?? withoutContext(message)), values);

/**
 * A text that depends on a number, which also fills its `{n}`.
 * @param {string} one a literal, which may start with a context
 * @param {string} many a literal
 * @param {number} n rounded as `decimal` shows it
 */
export const tn = (one, many, n) => {
  const forms = [translated(one) ?? [withoutContext(one), many]].flat();
  const category = formatter(Intl.PluralRules, { maximumFractionDigits: 2 }).select(n);
  return filled(forms[PLURAL_FORMS[category] ?? 0] ?? forms[0] ?? "", { n });
};

/** @param {number} value */
export const decimal = (value) => formatter(Intl.NumberFormat, { maximumFractionDigits: 2 }).format(value);

/**
 * Never rounds what is possible to 0%, or what is uncertain to 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const { format } = formatter(Intl.NumberFormat, { style: "percent", maximumFractionDigits: 1 });
  if (chance > 0 && chance < 0.001) return `<${format(0.001)}`;
  return chance > 0.999 && chance < 1 ? `>${format(0.999)}` : format(chance);
}

/** @param {string} at */
export function dateTime(at) {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  return formatter(Intl.DateTimeFormat, {
    timeStyle: "short",
    dateStyle: today ? undefined : "short",
  }).format(date);
}

/** @param {Api["Period"]} period */
export const duration = ({ amount, unit }) =>
  unit === "round"
    ? tn("{n} round", "{n} rounds", amount)
    : formatter(Intl.NumberFormat, { style: "unit", unit, unitDisplay: "long" }).format(amount);
