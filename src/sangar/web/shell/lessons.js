// Beginning a lesson, and which ones this browser has finished.

import { post } from "./requests.js";
import { readStored, writeStored } from "./storage.js";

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
  return readStored(`finished.${lesson}`, false);
}

/** @param {string} lesson */
export function finish(lesson) {
  writeStored(`finished.${lesson}`, true);
}
