import { LRUCache } from "lru-cache";
import type { Store } from "./store.ts";

/** Options of {@link memoryStore}. */
export interface MemoryStoreOptions {
  /** About how much memory all records may take. Default 8 MiB, some 15,000 cursors. */
  maxBytes?: number;
}

/** What a record costs besides its text. */
const ENTRY_BYTES = 128;

/** A store in this process's memory, which is each tool's default. Share one to share cursors between tools. */
export function memoryStore({ maxBytes = 8 * 1024 * 1024 }: MemoryStoreOptions = {}): Store {
  const tier = (): LRUCache<string, { value: string; expires: number }> =>
    new LRUCache({ maxSize: maxBytes, sizeCalculation: ({ value }, key) => key.length + value.length + ENTRY_BYTES });
  const needed = tier();
  const spares = tier();
  const find = (key: string): string | undefined => {
    const entry = needed.get(key) ?? spares.get(key);
    return entry && entry.expires > Date.now() ? entry.value : undefined;
  };
  const isOverfull = (): boolean => needed.calculatedSize + spares.calculatedSize > maxBytes;
  /** No needed record expires before this. */
  let firstExpiry = Infinity;

  /** A cursor that was never used must not hold its room once it has expired. */
  function dropExpired(now: number): void {
    firstExpiry = Infinity;
    for (const [key, { expires }] of [...needed.entries()]) {
      if (expires <= now) needed.delete(key);
      else firstExpiry = Math.min(firstExpiry, expires);
    }
  }

  return {
    get: (key) => Promise.resolve(find(key)),
    set(key, value, { ttlMs, spare }) {
      (spare ? needed : spares).delete(key);
      const now = Date.now();
      (spare ? spares : needed).set(key, { value, expires: now + ttlMs });
      if (!spare) firstExpiry = Math.min(firstExpiry, now + ttlMs);
      if (isOverfull() && firstExpiry <= now) dropExpired(now);
      while (isOverfull()) spares.pop();
      return Promise.resolve();
    },
    delete(key) {
      const present = find(key) !== undefined;
      if (!needed.delete(key)) spares.delete(key);
      return Promise.resolve(present);
    },
  };
}
