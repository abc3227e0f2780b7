// Drafts, which Sangar keeps. A change stays in the browser until Sangar says that it has it.

import { ServerError, get, randomText, send } from "../shell/requests.js";
import { migrate, newWork, tracings, unsaved } from "./browser-store.js";
import { reasonOf } from "./retrying.js";

/** @typedef {import("./types.js").Draft} Draft */
/** @typedef {import("./types.js").Save} Save */

export const DRAFTS = "/ui/workshop/drafts";
const MOST_FOLLOWED = 20;

/** @type {(id: string) => string} */
const routeOf = (id) => `${DRAFTS}/${encodeURIComponent(id)}`;

/**
 * @param {{data: any, source: string, title: string, shelved?: string | null}} opened
 * @returns {Draft}
 */
export function newDraft({ data, source, title, shelved = null }) {
  const work = { ...newWork({ data, source }), shelved };
  return { id: randomText().slice(0, 16), revision: 0, title, work };
}

/**
 * It is safe to send again, and from any page.
 * @param {Save} save
 * @returns {Promise<{id: string, revision: number}>} Another id, if another page changed it first.
 */
export async function deliver(save) {
  const reply = await send("PUT", routeOf(save.id), save, { quiet: true });
  const saved = await reply.json().catch(() => {
    throw new ServerError("", 0);
  });
  await unsaved.delete(save.writer, ({ serial }) => serial <= save.serial);
  return saved;
}

/**
 * Sends what earlier pages left in this browser.
 * @param {string} [id] Only that draft's.
 * @returns {Promise<(Save & {now?: string, refusal?: string})[]>} The oldest first.
 */
export async function deliverLeftOver(id) {
  await migrate().catch(() => {}); // with no room, they stay where they are
  const saves = (await unsaved.all()).filter((save) => save.id === (id ?? save.id));
  const sent = [];
  for (const save of saves.sort((a, b) => a.changed - b.changed)) {
    const outcome = await deliver(save).then(
      (saved) => ({ now: saved.id }),
      (error) => ({ refusal: reasonOf(error) }),
    );
    sent.push({ ...save, ...outcome });
  }
  return sent;
}

/**
 * @param {string} id
 * @returns {Promise<{draft: Draft, leftOver?: Save}>} With the save that Sangar would not take.
 */
export async function openDraft(id) {
  const last = (await deliverLeftOver(id)).at(-1);
  if (!last || last.now) return { draft: await get(routeOf(last?.now ?? id)) };
  const { revision, title, work, writer, serial } = last;
  const earlier = Object.entries(last.follows ?? {}).slice(-MOST_FOLLOWED);
  const follows = Object.fromEntries([...earlier, [writer, serial]]);
  return { draft: { id, revision, title, work, follows }, leftOver: last };
}

/** @param {string} id */
export async function deleteDraft(id) {
  await send("DELETE", routeOf(id));
  for (const save of await unsaved.all()) if (save.id === id) await unsaved.delete(save.writer);
  await tracings.delete(id);
}
