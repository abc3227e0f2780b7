// What the editor keeps in the browser: saves that Sangar has not yet taken, and traced pictures.

/** @typedef {import("./types.js").Save} Save */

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
    return this.#within("readonly", (store) => answer(store.getAll())).catch(() => []);
  }

  /** @type {(key: string) => Promise<T | undefined>} */
  get = (key) => this.#within("readonly", (store) => answer(store.get(key))).catch(() => {});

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
      const record = await answer(store.get(key));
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
      this.#database = answer(opening);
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

/** One for each page, so that two tabs never overwrite each other. @type {Table<Save>} */
export const unsaved = new Table("sangar-unsaved-drafts", "saves", "writer");

/** @type {Table<{id: string, picture: Blob}>} */
export const tracings = new Table("sangar-tracings", "pictures", "id");

/** @type {Table<import("./types.js").FirstReleaseDraft>} */
const firstRelease = new Table("sangar-workshop", "drafts", "id");

/** Release 0.1 kept whole drafts here. Each becomes a save that Sangar has not yet taken. */
export async function migrate() {
  for (const old of await firstRelease.all()) {
    const { id, revision, changed, title, version, shelved, traced } = old;
    if (traced) await tracings.put({ id, picture: traced });
    const work = { ...newWork(version), shelved, digest: null, traced: traced && id };
    const stamp = { writer: id, serial: revision, revision: 0, changed: changed / 1000 };
    await unsaved.put({ id, title, work, ...stamp });
    await firstRelease.delete(id, (stored) => stored.revision === revision);
  }
}

/**
 * @param {import("./types.js").Version} version
 * @returns {import("./types.js").Work}
 */
export function newWork(version) {
  const unfinished = { pending: [], typed: {}, stroke: null, text: null };
  const view = { page: ["ground"], selected: [] };
  return { version, view, shelved: null, digest: "", traced: null, ...unfinished };
}
