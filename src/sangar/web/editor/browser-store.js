// What the editor keeps in the browser: saves that the server does not yet have, and traced pictures.

/** @typedef {import("./drafts.js").Save} Save */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @template T */
class Table {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /**
   * @param {string} database
   * @param {string} name
   * @param {string} keyPath
   */
  constructor(database, name, keyPath) {
    this.place = { database, name, keyPath };
  }

  /** @returns {Promise<T[]>} Nothing where the browser forbids storage. */
  all() {
    return this.#within("readonly", (store) => resultOf(store.getAll())).catch(() => []);
  }

  /** @type {(key: string) => Promise<T | undefined>} */
  get = (key) => this.#within("readonly", (store) => resultOf(store.get(key))).catch(() => {});

  /** @param {T} record */
  put(record) {
    return this.#within("readwrite", async (store) => {
      store.put(record);
      store.transaction.commit(); // at once, since the tab may be closing
    });
  }

  /**
   * @param {string} key
   * @param {(record: T) => boolean} when
   */
  delete(key, when = () => true) {
    return this.#within("readwrite", async (store) => {
      const record = await resultOf(store.get(key));
      if (record && when(record)) store.delete(key);
    }).catch(() => {});
  }

  /**
   * Resolves once the work is on the disk.
   * @template R
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<R>} work
   */
  async #within(mode, work) {
    const { database, name, keyPath } = this.place;
    if (!this.#database) {
      const opening = indexedDB.open(database);
      opening.onupgradeneeded = () => opening.result.createObjectStore(name, { keyPath });
      this.#database = resultOf(opening);
    }
    const transaction = (await this.#database).transaction(name, mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(name)), done]);
    return result;
  }
}

/** One save for each page, so that two tabs never overwrite each other. @type {Table<Save>} */
export const unsaved = new Table("sangar-unsaved-drafts", "saves", "writer");

/** @type {Table<{id: string, picture: Blob}>} */
export const tracings = new Table("sangar-tracings", "pictures", "id");

/**
 * @typedef {object} FirstReleaseDraft A draft as release 0.1 kept it in the browser.
 * @property {string} id
 * @property {number} revision
 * @property {number} changed
 * @property {string} title
 * @property {import("./drafts.js").Version} version
 * @property {string | null} shelved
 * @property {Blob | null} traced
 */

/** @type {Table<FirstReleaseDraft>} */
const firstRelease = new Table("sangar-workshop", "drafts", "id");

/** Release 0.1 kept whole drafts here. Each becomes a save to send to the server. */
export async function migrate() {
  for (const old of await firstRelease.all()) {
    const { id, revision, changed, title, version, shelved, traced } = old;
    if (traced) await tracings.put({ id, picture: traced });
    const work = { ...newWork(version), saved_as: shelved, digest: null, traced: traced && id };
    const identity = { writer: id, serial: revision, revision: 0, changed: changed / 1000 };
    await unsaved.put({ id, title, work, ...identity });
    await firstRelease.delete(id, (stored) => stored.revision === revision);
  }
}

/**
 * @param {import("./drafts.js").Version} version
 * @returns {import("./drafts.js").Work}
 */
export function newWork(version) {
  const unfinished = { pending: [], typed: {}, stroke: null, text: null };
  const view = { page: ["ground"], selected: [] };
  return { version, view, saved_as: null, digest: "", traced: null, ...unfinished };
}
