// Renaming a game, from the list or from its own page.

import { agrees, toast } from "./dialogs.js";
import { html } from "./dom.js";
import { send, ServerError } from "./requests.js";
import { words } from "./words.js";

/**
 * @param {string} id
 * @param {string} name
 * @returns {Promise<boolean>} Whether it was renamed.
 */
export async function rename(id, name) {
  const question = words("page.rename-question");
  const input = html("input", { value: name, maxlength: 80, "aria-label": question });
  let failure = "";
  for (;;) {
    const agreed = agrees(question, words("page.rename"), input);
    input.select();
    if (failure) toast(failure);
    if (!(await agreed)) return false;
    try {
      await send("PATCH", `/ui/games/${id}`, { name: input.value });
      if (failure) toast();
      return true;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      failure = error.message; // the question comes back, with what was typed
    }
  }
}
