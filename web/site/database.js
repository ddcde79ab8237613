// Files in IndexedDB. Its names and layout are a stored format, and have to stay.

/**
 * A file as one write left it, with null for a deletion. Of two versions, the one with the higher stamp counts.
 * @typedef {{bytes: Uint8Array<ArrayBuffer> | null, stamp: number}} Version
 */

/** Both are by path. A deleted file keeps its stamp, so that no older write can bring it back. */
const [FILES, STAMPS] = ["files", "stamps"];

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {Promise<IDBDatabase>} */
  #connect() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => {
        request.result.createObjectStore(FILES);
        request.result.createObjectStore(STAMPS);
      };
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
    });
  }

  /**
   * Does all of `work` or none, and settles once that is on the disk.
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore, stamps: IDBObjectStore) => void} work
   */
  async #transact(mode, work) {
    try {
      this.#connection ??= this.#connect();
      const transaction = (await this.#connection).transaction([FILES, STAMPS], mode, { durability: "strict" });
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error("the write was cut short"));
        work(transaction.objectStore(FILES), transaction.objectStore(STAMPS));
      });
    } catch (error) {
      // The browser may have closed it, so the next try opens another.
      this.#connection?.then((connection) => connection.close()).catch(() => undefined);
      this.#connection = undefined;
      throw error;
    }
  }

  /**
   * The versions that are newer than the known ones, and the paths of those that the browser has lost.
   * @param {Map<string, Version>} known
   */
  async newer(known) {
    /** @type {Map<string, Version>} */
    const versions = new Map();
    /** @type {string[]} */
    const unreadable = [];
    await this.#transact("readonly", (files, stamps) => {
      const [paths, values] = [stamps.getAllKeys(), stamps.getAll()];
      values.onsuccess = () => {
        for (const [index, stamp] of values.result.entries()) {
          const path = String(paths.result[index]);
          if (stamp <= (known.get(path)?.stamp ?? 0)) continue;
          const file = files.get(path);
          file.onsuccess = () => versions.set(path, { bytes: file.result ?? null, stamp });
          file.onerror = (event) => {
            // Or one file would take all the others with it.
            event.preventDefault();
            unreadable.push(path);
          };
        }
      };
    });
    return { versions, unreadable };
  }

  /**
   * Passes over any that is no newer than the stored one, so it does no harm to put a version twice, or late.
   * @param {Map<string, Version>} versions
   */
  put(versions) {
    return this.#transact("readwrite", (files, stamps) => {
      for (const [path, { bytes, stamp }] of versions) {
        const stored = stamps.get(path);
        stored.onsuccess = () => {
          if (stamp <= (stored.result ?? 0)) return;
          stamps.put(stamp, path);
          if (bytes) files.put(bytes, path);
          else files.delete(path);
        };
      }
    });
  }

  /**
   * Deletes a file and writes nothing, which is all that a full database allows.
   * @param {string} path
   */
  free(path) {
    return this.#transact("readwrite", (files) => files.delete(path));
  }
}
