/**
 * A store in Deno KV.
 *
 * @module
 */
import type { Store } from "../state/store.ts";
import { stamp, unstamp } from "./expiring.ts";

/** The part of `Deno.AtomicOperation` that the store uses. */
export interface DenoKvAtomic {
  /** Requires a key to be at a version. */
  check(check: { key: string[]; versionstamp: string | null }): DenoKvAtomic;
  /** Deletes a key. */
  delete(key: string[]): DenoKvAtomic;
  /** Applies the operation if its checks hold. */
  commit(): Promise<{ ok: boolean }>;
}

/** The part of `Deno.Kv` that the store uses. */
export interface DenoKv {
  /** Reads a key. */
  get(key: string[]): Promise<{ value: unknown; versionstamp: string | null }>;
  /** Writes a key. */
  set(key: string[], value: string, options: { expireIn: number }): Promise<unknown>;
  /** Starts an atomic operation. */
  atomic(): DenoKvAtomic;
}

/** Keeps records under `[prefix, key]`. It enforces single use. */
export function denoKvStore(kv: DenoKv, { prefix = "theus-read" }: { prefix?: string } = {}): Store {
  return {
    get: async (key) => unstamp((await kv.get([prefix, key])).value),
    async set(key, value, { ttlMs }) {
      await kv.set([prefix, key], stamp(value, ttlMs), { expireIn: ttlMs });
    },
    async delete(name) {
      const key = [prefix, name];
      while (true) {
        const { versionstamp } = await kv.get(key);
        if (versionstamp === null) return false;
        if ((await kv.atomic().check({ key, versionstamp }).delete(key).commit()).ok) return true;
      }
    },
  };
}
