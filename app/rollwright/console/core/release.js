/** Notices that the server has been upgraded while this page was open. */

import { asFailure, send } from "./http.js";
import { WORDS } from "./i18n.js";
import { Store } from "./store.js";

/** The page does not reload by itself, which would lose what is being typed. */
export const isOutdated = new Store(false);

export const checkRelease = () =>
  send({ operation: "get_service" }).then(
    ({ version }) => isOutdated.set(version !== WORDS.version),
    asFailure, // the next check will tell
  );

document.addEventListener("visibilitychange", () => document.hidden || checkRelease());
