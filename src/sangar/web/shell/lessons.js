// Beginning a lesson, and which ones this browser has finished.

import { recall, remember } from "./memory.js";
import { post } from "./requests.js";

/** A second try at a lesson replaces the first, to which the page would then be going. */
let beginning = false;
window.addEventListener("pageshow", () => (beginning = false));

/** @param {string} lesson */
export async function beginLesson(lesson) {
  if (beginning) return;
  beginning = true;
  const { id } = await post(`/ui/lessons/${lesson}`, {}).catch((error) => {
    beginning = false;
    throw error;
  });
  location.assign(`/games/${id}`);
}

/** @param {string} lesson */
export function isFinished(lesson) {
  return recall(`finished.${lesson}`, false);
}

/** @param {string} lesson */
export function finish(lesson) {
  remember(`finished.${lesson}`, true);
}
