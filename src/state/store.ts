/** How long a record matters. */
export interface SetOptions {
  /** After this many milliseconds the record must read as absent. */
  ttlMs: number;
  /** Losing it is harmless, so a full store drops it before any record that is not spare. */
  spare: boolean;
}

/** Keeps cursors and repeat-read records. Keys are under 100 letters, digits, `-` and `_`; values are text. */
export interface Store {
  /** The value, or `undefined` if it is absent or expired. */
  get(key: string): Promise<string | undefined>;
  /** Adds or replaces a value. */
  set(key: string, value: string, options: SetOptions): Promise<void>;
  /** Removes a value and says whether it was there. Cursors are single-use if racing callers get one `true`. */
  delete(key: string): Promise<boolean>;
}

/** Makes a slow store fail, so that it cannot hold up a read. */
export function withDeadline(store: Store, ms: number): Store {
  function timed<T>(start: () => Promise<T>): Promise<T> {
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<T>((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`The store gave no answer in ${ms} ms.`)), ms);
      Promise.resolve(start()).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  }
  return {
    get: (key) => timed(() => store.get(key)),
    set: (key, value, options) => timed(() => store.set(key, value, options)),
    delete: (key) => timed(() => store.delete(key)),
  };
}
