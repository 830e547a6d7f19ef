import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileStore } from "#src/stores/file";
import { storeContract } from "../support/contracts.js";
import { api, diskTest } from "../support/local.js";

diskTest("contract: the memory store", () => storeContract(api, api.memoryStore()));

diskTest("contract: the file store", ({ dir }) => storeContract(api, fileStore({ directory: dir })));

diskTest("stores: a full one stays bounded, and drops unused cursors last", async ({ dir }) => {
  for (const store of [api.memoryStore({ maxBytes: 3000 }), fileStore({ directory: dir, maxRecords: 10 })]) {
    const fill = async (prefix, spare) => {
      for (let index = 0; index < 100; index++) {
        await store.set(`${prefix}-${index}`, "x".repeat(100), { ttlMs: 60_000 + index * 10, spare });
      }
      return (await Promise.all(Array.from({ length: 100 }, (_, index) => store.get(`${prefix}-${index}`)))).map(
        Boolean,
      );
    };
    await store.set("oldest", "kept", { ttlMs: 60_000, spare: false });
    assert.ok((await fill("spare", true)).filter(Boolean).length <= 13);
    assert.equal(await store.get("oldest"), "kept");
    const kept = await fill("needed", false);
    assert.ok(kept.filter(Boolean).length <= 13 && kept.at(-1));
  }
});

diskTest(
  "file store: it is private, keeps keys inside, spares others' files and survives losing its folder",
  async ({ dir, file }) => {
    const directory = join(dir, "store");
    const foreign = file("store/notes.txt", "mine");
    const store = fileStore({ directory, maxRecords: 1 });
    const options = { ttlMs: 60_000, spare: false };
    await store.set("a", "1", options);
    assert.ok(fs.existsSync(foreign));
    // Windows has no modes.
    const paths = process.platform === "win32" ? [] : [directory, join(directory, "a.record")];
    for (const path of paths) assert.equal(fs.statSync(path).mode & 0o077, 0);
    await assert.rejects(store.get("../a"), /key/);
    fs.rmSync(directory, { recursive: true });
    await store.set("b", "2", options);
    assert.equal(await store.get("b"), "2");
  },
);
