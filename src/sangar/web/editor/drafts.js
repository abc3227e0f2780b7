// Drafts, kept in the browser.

/** @typedef {import("./types.js").Kept} Kept */

const STORE = "drafts";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Resolves once the work is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 */
async function within(mode, work) {
  if (!database) {
    const opening = indexedDB.open("sangar-workshop");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    database = answer(opening);
  }
  const transaction = (await database).transaction(STORE, mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore(STORE)), done]);
  return result;
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("");
}

/**
 * @param {{data: any, source: string, title: string}} opened As the server opens a file.
 * @returns {Kept}
 */
export function newDraft({ data, source, title }) {
  const blank = { shelved: null, picture: null, traced: null };
  return { id: newId(), revision: 0, changed: 0, title, version: { data, source }, ...blank };
}

/** @returns {Promise<Kept[]>} The latest first. */
export async function allDrafts() {
  const drafts = await within("readonly", (store) => answer(store.getAll()));
  return drafts.sort((a, b) => b.changed - a.changed);
}

/** @type {(id: string) => Promise<Kept | undefined>} */
export const findDraft = (id) => within("readonly", (store) => answer(store.get(id)));

/** @type {(id: string) => Promise<unknown>} */
export const deleteDraft = (id) => within("readwrite", (store) => answer(store.delete(id)));

/**
 * If another tab has changed it meanwhile, this one gets a new id, and both are kept.
 * @param {Kept} draft
 * @returns {Promise<boolean>} Whether that happened.
 */
export async function keepDraft(draft) {
  const { forked, ...stamp } = await within("readwrite", async (store) => {
    const stored = await answer(store.get(draft.id));
    const forked = Boolean(stored) && stored.revision !== draft.revision;
    const own = forked ? { id: newId(), shelved: null } : {};
    const stamp = { ...own, revision: draft.revision + 1, changed: Date.now() };
    store.put({ ...draft, ...stamp });
    return { forked, ...stamp };
  });
  Object.assign(draft, stamp);
  return forked;
}
