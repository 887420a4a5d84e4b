/** Words, elements and waiting. */

/** Foundry's globals are complete once it is ready, and the module does nothing with them before. */
export const ready = () => /** @type {ReadyGame} */ (game);

/**
 * A message's key in the language files, which the server makes from its gettext catalogues.
 * Foundry reads a dot in a key as a step of a path, so the key leaves the dots out.
 * @param {string} message a literal, in English
 */
export const translatable = (message) => `ROLLWRIGHT.${message.replaceAll(".", "")}`;

/**
 * A text in the reader's language.
 * @param {string} message a literal, in English
 * @param {Record<string, string>} [values] what fills its `{places}`
 */
export const t = (message, values = {}) => ready().i18n.format(translatable(message), values);

/** The reader's language, as the server names it. Foundry's simplified Chinese is `cn`. */
export const locale = () => (ready().i18n.lang === "cn" ? "zh-Hans" : ready().i18n.lang);

/**
 * A string among the children is always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
