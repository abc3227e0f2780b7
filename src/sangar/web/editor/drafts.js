// Loading and saving drafts. A change stays in the browser until the server says that it has it.

import { ServerError, get, randomText, send } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { migrate, newWork, tracings, unsaved } from "./browser-store.js";

/** @typedef {import("sangar/interfaces/editor/edits").Edit} Edit */
/** @typedef {Required<import("sangar/interfaces/editor").EditorView>} View */
/** @typedef {import("sangar/server/store/drafts").Autosave} Autosave */

/**
 * All that undo brings back. `trace` is the matrix that lays the traced picture on the map.
 * @typedef {import("sangar/server/store/drafts").Version & {trace?: number[] | null}} Version
 */

/**
 * @typedef {object} Typed What is in a field but not yet in the scenario.
 * @property {Record<string, string | boolean>} values The values of its inputs.
 * @property {string} [over] The JSON of the field's value when this was refused.
 * @property {boolean} keeps Whether it stays in its field when refused, as text does.
 * @property {boolean} [sent]
 * @property {string} [refusal]
 */

/** @typedef {{edit: Edit, field?: string}} Pending An edit that the server has not yet applied. */

/**
 * @typedef {object} Work All that a draft holds, finished or not.
 * @property {Version} version
 * @property {View} view
 * @property {string | null} saved_as The user's scenario that it was copied from or saved as.
 * @property {string | null} digest The digest of the file that it last saved. Null matches any.
 * @property {string | null} traced The id of its traced picture, which stays in the browser.
 * @property {Pending[]} pending
 * @property {Record<string, Typed>} typed By the field's edit, as JSON.
 * @property {Edit | null} stroke A line that is being tapped out.
 * @property {{typed: string, open: boolean, outdated?: boolean} | null} text From "Edit as text".
 */

/** @typedef {import("sangar/server/services/drafts").StoredDraft} StoredDraft */
/** @typedef {Omit<StoredDraft, "work"> & Pick<Autosave, "follows"> & {work: Work}} Draft */
/** @typedef {Draft & Omit<Autosave, "work">} Save */

export const DRAFTS = "/ui/workshop/drafts";
const MOST_FOLLOWED = 20;

/** @type {(id: string) => string} */
const routeOf = (id) => `${DRAFTS}/${encodeURIComponent(id)}`;

/**
 * @param {import("sangar/server/services/editor").OpenedDraft} opened
 * @returns {Draft}
 */
export function newDraft({ data, source, title, saved_as = null }) {
  const work = { ...newWork({ data, source }), saved_as };
  return { id: randomText().slice(0, 16), revision: 0, title, work };
}

/**
 * Sends a save to the server. It is safe to send one again, and from any page.
 * @param {Save} save
 * @returns {Promise<import("sangar/server/store/drafts").Autosaved>}
 */
export async function sendSave(save) {
  const reply = await send("PUT", routeOf(save.id), save, { quiet: true });
  const saved = await reply.json().catch(() => {
    throw new ServerError("", 0);
  });
  await unsaved.delete(save.writer, ({ serial }) => serial <= save.serial);
  return saved;
}

/**
 * Sends what earlier pages left in this browser.
 * @param {string} [id] Sends only this draft's saves.
 * @returns {Promise<(Save & {now?: string, refusal?: string})[]>} The oldest first.
 */
export async function sendUnsaved(id) {
  await migrate().catch(() => {}); // with no room, they stay where they are
  const saves = (await unsaved.all()).filter((save) => save.id === (id ?? save.id));
  const sent = [];
  for (const save of saves.sort((a, b) => a.changed - b.changed)) {
    const outcome = await sendSave(save).then(
      (saved) => ({ now: saved.id }),
      (error) => ({ refusal: reasonOf(error) }),
    );
    sent.push({ ...save, ...outcome });
  }
  return sent;
}

/**
 * @param {string} id
 * @returns {Promise<{draft: Draft, unsent?: Save}>} `unsent` is a save that was refused.
 */
export async function openDraft(id) {
  const last = (await sendUnsaved(id)).at(-1);
  if (!last || last.now) return { draft: await get(routeOf(last?.now ?? id)) };
  const { revision, title, work, writer, serial } = last;
  const earlier = Object.entries(last.follows ?? {}).slice(-MOST_FOLLOWED);
  const follows = Object.fromEntries([...earlier, [writer, serial]]);
  return { draft: { id, revision, title, work, follows }, unsent: last };
}

/** @param {string} id */
export async function deleteDraft(id) {
  await send("DELETE", routeOf(id));
  for (const save of await unsaved.all()) if (save.id === id) await unsaved.delete(save.writer);
  await tracings.delete(id);
}

const FIRST_PAUSE_MILLISECONDS = 300;
const LONGEST_PAUSE_MILLISECONDS = 5000;
/** No answer, or a server that is only busy. */
const TRANSIENT = [0, 408, 429, 503];

/** @type {(error: unknown) => string} */
export const reasonOf = (error) =>
  error instanceof ServerError && !error.unanswered
    ? error.message
    : words("page.editor.no-answer");

/** @param {number} failures The number of failures in a row. */
export function pause(failures) {
  const wait = Math.min(FIRST_PAUSE_MILLISECONDS * 2 ** (failures - 1), LONGEST_PAUSE_MILLISECONDS);
  return new Promise((resolve) => setTimeout(resolve, wait));
}

/**
 * Repeats a request that is safe to make twice, until the server answers.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(why: string) => boolean} stillWanted Called after each transient failure.
 * @param {{anyFailure?: boolean}} how Whether to retry after a server error too.
 */
export async function untilAnswered(ask, stillWanted, { anyFailure } = {}) {
  for (let failures = 1; ; failures++) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      const transient = TRANSIENT.includes(error.status) || (anyFailure && error.status >= 500);
      if (!transient || !stillWanted(reasonOf(error))) throw error;
      await pause(failures);
    }
  }
}
