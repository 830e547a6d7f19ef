/**
 * A store over any unstorage driver, Workers KV among them.
 *
 * @module
 */
import type { Store } from "../state/store.ts";
import { stamp, unstamp } from "./expiring.ts";

/** The part of an unstorage `Storage` that the store uses. */
export interface Unstorage {
  /** Reads a key. */
  getItem(key: string): Promise<unknown>;
  /** Writes a key, with a lifetime in seconds for the drivers that take one. */
  setItem(key: string, value: string, options: { ttl: number }): Promise<void>;
  /** Deletes a key. */
  removeItem(key: string): Promise<void>;
}

/** Workers KV refuses a shorter lifetime. */
const MIN_TTL_SECONDS = 60;

/**
 * Keeps records under `prefix` plus their key. unstorage has no atomic operation, so single use holds only among
 * the reads that share this store object.
 */
export function unstorageStore(storage: Unstorage, { prefix = "theus-read:" }: { prefix?: string } = {}): Store {
  const deleting = new Set<string>();
  const get = async (key: string): Promise<string | undefined> => unstamp(await storage.getItem(prefix + key));
  return {
    get,
    set: (key, value, { ttlMs }) =>
      storage.setItem(prefix + key, stamp(value, ttlMs), { ttl: Math.max(MIN_TTL_SECONDS, Math.ceil(ttlMs / 1000)) }),
    async delete(key) {
      if (deleting.has(key)) return false;
      deleting.add(key);
      try {
        const present = await get(key) !== undefined;
        await storage.removeItem(prefix + key);
        return present;
      } finally {
        deleting.delete(key);
      }
    },
  };
}
