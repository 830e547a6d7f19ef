// What every store and every file system must do.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import process from "node:process";
import { assertQuadrants, png, quadrants } from "./images.js";
import { catN, fails, linesOf, numbers, walk } from "./suite.js";

const DAY = { ttlMs: 86_400_000, spare: false };

export async function storeContract(api, store) {
  const key = `contract-${crypto.randomUUID()}`;
  assert.equal(await store.get(key), undefined);
  assert.equal(await store.delete(key), false);
  for (const value of ['{"v":1}', "123", "é😀 two\nlines", "x".repeat(12_000)]) {
    await store.set(key, value, DAY);
    assert.equal(await store.get(key), value);
  }
  const deletions = await Promise.all(Array.from({ length: 8 }, () => store.delete(key)));
  assert.deepEqual(deletions.filter(Boolean), [true]);
  assert.equal(await store.get(key), undefined);

  await store.set(key, "brief", { ttlMs: 30, spare: true });
  await new Promise((resolve) => setTimeout(resolve, 80));
  assert.equal(await store.get(key), undefined);

  const fileSystem = api.memoryFiles({ "/a": numbers(5) });
  const read = (file_path) =>
    api.createReadTool({ store, fileSystem }).read({ file_path, limit: 2 }, { conversation: key });
  const { cursor } = await read("/a");
  assert.equal((await read("/a")).type, "file_unchanged");
  assert.equal((await read(cursor)).startLine, 3);
  assert.equal((await fails(read(cursor), "stale_cursor")).offset, 3);
}

/** `write(path, content)` puts a file where `fileSystem` shows it at `base` plus `path`. */
export async function fileSystemContract(api, { fileSystem, write, base = "", lists = true }) {
  const log = numbers(60_000);
  // Windows allows no question mark in a name.
  const odd = `/dir/a b#c${process.platform === "win32" ? "" : "?"}d%2Fé.txt`;
  for (const [path, content] of [["/log", log], ["/empty", ""], [odd, "odd"], ["/a.png", png(quadrants(9, 9))]]) {
    await write(path, content);
  }

  const file = await fileSystem.open(`${base}${fileSystem.windows ? "\\" : "/"}log`, {});
  assert.equal(file.size, log.length);
  for (const [start, end] of [[0, 1], [5, 70_000], [log.length - 3, log.length]]) {
    assert.equal(
      Buffer.from(await new Response(file.stream(start, end)).arrayBuffer()).toString(),
      log.slice(start, end),
    );
  }
  await file.close();

  const tool = api.createReadTool({ fileSystem, dedupe: false });
  const read = (path, more) => tool.read({ file_path: base + path, ...more });
  assert.deepEqual(
    linesOf(await walk(tool, { file_path: `${base}/log`, offset: 55_000 })),
    log.trimEnd().split("\n").slice(54_999),
  );
  assert.equal((await read("/empty")).totalLines, 0);
  assert.equal((await read(odd)).content, catN(["odd"]));
  assertQuadrants(await read("/a.png"));
  await fails(read("/lag"), "not_found", lists ? /mean ".*[/\\]log"/ : /./);
  if (lists) await fails(read("/dir"), "is_directory");

  const [grown, rewritten] = [await read("/log"), await read("/log")];
  await write("/log", `${log}more\n`);
  assert.equal((await tool.read({ file_path: grown.cursor })).startLine, 2001);
  await write("/log", log.toUpperCase());
  await fails(tool.read({ file_path: rewritten.cursor }), "file_changed");
}

/** A memory file system that can be written to. */
export function writableFiles(api) {
  const files = {};
  let current = api.memoryFiles(files);
  return {
    fileSystem: { open: (path) => current.open(path), list: (path) => current.list(path) },
    write(path, content) {
      files[path] = typeof content === "string" ? content : new Uint8Array(content);
      current = api.memoryFiles(files);
    },
  };
}
