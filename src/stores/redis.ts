/**
 * A store in Redis, or a server that speaks its protocol.
 *
 * @module
 */
import type { Store } from "../state/store.ts";

/** The part of a connected `redis`, `ioredis` or `@upstash/redis` client that the store uses. */
export type RedisClient =
  & { get(key: string): Promise<unknown>; del(key: string): Promise<unknown> }
  & (
    | { pSetEx(key: string, ms: number, value: string): Promise<unknown> }
    | { psetex(key: string, ms: number, value: string): Promise<unknown> }
  );

/** Upstash's client parses a value that is JSON, as every record is. */
function textOf(reply: unknown): string | undefined {
  if (reply === null || reply === undefined) return undefined;
  return typeof reply === "string" || reply instanceof Uint8Array ? reply.toString() : JSON.stringify(reply);
}

/** Keeps records under `prefix` plus their key. It enforces single use. */
export function redisStore(client: RedisClient, { prefix = "theus-read:" }: { prefix?: string } = {}): Store {
  const setWithExpiry = "pSetEx" in client ? client.pSetEx.bind(client) : client.psetex.bind(client);
  return {
    get: async (key) => textOf(await client.get(prefix + key)),
    async set(key, value, { ttlMs }) {
      await setWithExpiry(prefix + key, ttlMs, value);
    },
    delete: async (key) => Number(await client.del(prefix + key)) === 1,
  };
}
