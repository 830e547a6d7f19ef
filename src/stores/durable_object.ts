/**
 * A store in a Cloudflare Durable Object's storage.
 *
 * @module
 */
import type { Store } from "../state/store.ts";
import { stamp, unstamp } from "./expiring.ts";

/** The part of `DurableObjectStorage` that the store uses. */
export interface DurableStorage {
  /** Reads a key. */
  get(key: string): Promise<unknown>;
  /** Writes a key. */
  put(key: string, value: string): Promise<void>;
  /** Deletes a key, and says whether it was there. */
  delete(key: string): Promise<boolean>;
  /** Lists keys in order. */
  list(options: { prefix: string; startAfter?: string; limit: number }): Promise<Map<string, unknown>>;
}

/** Storage has no expiry of its own, so each write looks this many records further for expired ones. */
const SWEEP_STEP = 4;

/** Keeps records in `ctx.storage`, under `prefix` plus their key. It enforces single use, and sets no alarm. */
export function durableObjectStore(
  storage: DurableStorage,
  { prefix = "theus-read:" }: { prefix?: string } = {},
): Store {
  const markKey = `${prefix}.swept`;

  /** The mark is stored, as an object may be evicted between any two calls. */
  async function sweep(): Promise<void> {
    const startAfter = await storage.get(markKey) as string | undefined ?? markKey;
    const batch = [...await storage.list({ prefix, startAfter, limit: SWEEP_STEP })];
    const expired = batch.filter(([key, value]) => key !== markKey && unstamp(value) === undefined);
    const mark = batch.length < SWEEP_STEP ? prefix : batch.at(-1)![0];
    await Promise.all([storage.put(markKey, mark), ...expired.map(([key]) => storage.delete(key))]);
  }

  return {
    get: async (key) => unstamp(await storage.get(prefix + key)),
    async set(key, value, { ttlMs }) {
      await storage.put(prefix + key, stamp(value, ttlMs));
      await sweep();
    },
    delete: (key) => storage.delete(prefix + key),
  };
}
