/**
 * A store in Deno KV.
 *
 * @module
 */
import type { Store } from "../state/store.ts";
import { messageOf } from "../base/errors.ts";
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

const MAX_TRIES = 12;

/** A local database that several processes share refuses an operation, unapplied, while another one writes. */
async function patiently<T>(operate: () => Promise<T>): Promise<T> {
  for (let tries = 1;; tries++) {
    try {
      return await operate();
    } catch (error) {
      if (tries === MAX_TRIES || !messageOf(error).includes("database is locked")) throw error;
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 20 * tries));
    }
  }
}

/** Keeps records under `[prefix, key]`. It enforces single use. */
export function denoKvStore(kv: DenoKv, { prefix = "theus-read" }: { prefix?: string } = {}): Store {
  return {
    get: async (key) => unstamp((await patiently(() => kv.get([prefix, key]))).value),
    async set(key, value, { ttlMs }) {
      await patiently(() => kv.set([prefix, key], stamp(value, ttlMs), { expireIn: ttlMs }));
    },
    async delete(name) {
      const key = [prefix, name];
      while (true) {
        const { versionstamp } = await patiently(() => kv.get(key));
        if (versionstamp === null) return false;
        if ((await patiently(() => kv.atomic().check({ key, versionstamp }).delete(key).commit())).ok) return true;
      }
    },
  };
}
