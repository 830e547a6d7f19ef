import assert from "node:assert/strict";
import { scenario } from "../support/suite.js";

scenario("memory store: expired cursors give up their room, and live ones keep theirs", async ({ api }) => {
  const store = api.memoryStore({ maxBytes: 10_000 });
  const value = "x".repeat(100);
  for (let index = 0; index < 100; index++) await store.set(`old-${index}`, value, { ttlMs: 20, spare: false });
  await store.set("live", value, { ttlMs: 60_000, spare: false });
  await new Promise((resolve) => setTimeout(resolve, 40));

  const spares = Array.from({ length: 30 }, (_, index) => `spare-${index}`);
  for (const key of spares) await store.set(key, value, { ttlMs: 60_000, spare: true });
  for (const key of ["live", ...spares]) assert.equal(await store.get(key), value, key);
});
