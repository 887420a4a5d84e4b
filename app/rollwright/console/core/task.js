/** The work behind a button: one run for each press, and its result or failure while that is current. */

import { useRef, useState } from "preact/hooks";
import { useInputsKey } from "./hooks.js";
import { asFailure, sleep } from "./http.js";
import { Press } from "./press.js";

/** A second tap within this time is taken as half of a double tap. */
export const DOUBLE_TAP_MS = 450;

/**
 * @template Result
 * @typedef {object} Task
 * @property {(work: (press: Press) => Promise<Result>, press?: Press) => void} run
 * @property {boolean} busy
 * @property {Result} [result]
 * @property {import("./http.js").Failure} [failure]
 * @property {() => void} [retry] sends the same press again; missing once its inputs have changed
 */

/**
 * @template [Result=unknown]
 * @param {unknown} inputs JSON of all that a press depends on. Changing it clears the result or failure.
 * @returns {Task<Result>}
 */
export function useTask(inputs) {
  const key = useInputsKey(inputs);
  const [, redraw] = useState({});
  const { current: state } = useRef({
    busy: false,
    /** @type {Press | null} the latest, unless it has succeeded */
    press: null,
    /** @type {(Partial<Task<Result>> & {pressedWith: string, shownWith?: string}) | null} */
    outcome: null,
  });

  /**
   * @param {(press: Press) => Promise<Result>} work
   * @param {Press} press
   */
  async function run(work, press) {
    if (state.busy) return;
    Object.assign(state, { busy: true, press, outcome: null });
    redraw({});
    const finished = sleep(DOUBLE_TAP_MS);
    const retry = () => run(work, press);
    try {
      state.outcome = { result: await work(press), pressedWith: key };
      state.press = null;
    } catch (error) {
      state.outcome = { failure: asFailure(error), retry, pressedWith: key };
      press.onLateAnswer = () => finished.then(() => (state.press === press ? retry() : undefined));
    } finally {
      redraw({});
      finished.then(() => {
        state.busy = false;
        redraw({});
      });
    }
  }

  if (state.outcome) {
    // Counted from its first showing, so that an edit made while waiting does not hide the outcome.
    state.outcome.shownWith ??= key;
    if (state.outcome.shownWith !== key) state.outcome = null;
  }
  const { result, failure, retry, pressedWith } = state.outcome ?? {};
  // While a notice says that trying again will not do it twice, that holds for the button itself too.
  const failed = failure && pressedWith === key ? state.press : null;
  return {
    run: (work, press = failed ?? new Press()) => void run(work, press),
    busy: state.busy,
    result,
    failure,
    retry: pressedWith === key ? retry : undefined,
  };
}
