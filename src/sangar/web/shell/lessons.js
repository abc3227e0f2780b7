// Beginning a lesson, and which ones this browser has finished.

import { recall, remember } from "./memory.js";
import { post } from "./requests.js";

/** @param {string} lesson */
export async function beginLesson(lesson) {
  const { id } = await post(`/ui/lessons/${lesson}`, {});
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
