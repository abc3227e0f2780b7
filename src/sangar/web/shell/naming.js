// Renaming a game, from the list or from its own page.

import { agrees } from "./dialogs.js";
import { html } from "./dom.js";
import { send } from "./requests.js";
import { words } from "./words.js";

/**
 * @param {string} id
 * @param {string} name
 * @returns {Promise<boolean>} Whether it was renamed.
 */
export async function rename(id, name) {
  const question = words("page.rename-question");
  const input = html("input", { value: name, maxlength: 80, "aria-label": question });
  const agreed = agrees(question, words("page.rename"), input);
  input.select();
  if (!(await agreed)) return false;
  await send("PATCH", `/ui/games/${id}`, { name: input.value });
  return true;
}
