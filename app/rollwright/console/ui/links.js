/** Handing a secret to someone: as a text to copy, or as a QR code for a phone's camera. */

import { encode } from "uqr";
import { t } from "../core/i18n.js";
import { input, path, svg } from "../core/tags.js";

/**
 * @param {string} name
 * @param {string} value
 */
export const secretBox = (name, value) =>
  input({ "aria-label": name, readOnly: true, value, onFocus: (event) => event.currentTarget.select() });

/** @param {string} link */
export function qrCode(link) {
  const rows = encode(link, { ecc: "M", border: 4 }).data;
  const squares = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return svg(
    {
      class: "qr-code",
      role: "img",
      "aria-label": t("QR code"),
      viewBox: `0 0 ${rows.length} ${rows.length}`,
    },
    path({ d: squares.join("") }),
  );
}
