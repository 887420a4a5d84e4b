/** Observable values, which can also be kept in localStorage. */

/** @template T */
export class Store {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener();
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

/**
 * A store kept in localStorage and shared between tabs. Where storage is blocked, it lasts for the page.
 * A value is read as it was stored, so a form whose fields change needs a new name.
 * @template T
 * @param {string} name
 * @param {T} initial
 */
export function stored(name, initial) {
  // Servers under different prefixes of one origin must not see each other's tokens as their own.
  const key = `rollwright:${location.pathname}:${name}`;
  /** @returns {T} */
  const read = () => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  const store = new Store(read());
  /** What another tab wrote. Writing it back could overwrite something newer. */
  let fromOtherTab = /** @type {unknown} */ (undefined);
  store.subscribe(() => {
    if (store.value === fromOtherTab) return;
    fromOtherTab = undefined;
    try {
      localStorage.setItem(key, JSON.stringify(store.value));
    } catch {
      // Blocked or full: the value stays in memory.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    const value = read();
    fromOtherTab = value;
    store.set(value);
  });
  return store;
}
