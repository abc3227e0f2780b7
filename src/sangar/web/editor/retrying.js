// Asking again, for requests that can safely be made twice.

import { ServerError } from "../shell/requests.js";
import { words } from "../shell/words.js";

const FIRST_PAUSE_MILLISECONDS = 300;
const LONGEST_PAUSE_MILLISECONDS = 5000;
/** No answer, or a server that is only busy. */
const PASSING = [0, 408, 429, 503];

/** @type {(error: unknown) => string} */
export const reasonOf = (error) =>
  error instanceof ServerError && !error.unanswered
    ? error.message
    : words("page.editor.no-answer");

/** @param {number} failures How many there have been in a row. */
export function pause(failures) {
  const wait = Math.min(FIRST_PAUSE_MILLISECONDS * 2 ** (failures - 1), LONGEST_PAUSE_MILLISECONDS);
  return new Promise((resolve) => setTimeout(resolve, wait));
}

/**
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(why: string) => boolean} stillWanted Asked after each failure that may pass.
 * @param {{anyFailure?: boolean}} how Whether a server's own error may pass too.
 */
export async function untilAnswered(ask, stillWanted, { anyFailure } = {}) {
  for (let failures = 1; ; failures++) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      const mayPass = PASSING.includes(error.status) || (anyFailure && error.status >= 500);
      if (!mayPass || !stillWanted(reasonOf(error))) throw error;
      await pause(failures);
    }
  }
}
