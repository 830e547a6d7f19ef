// Records that a released version wrote, under the keys that it chose.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import pinned from "../fixtures/records_1.json" with { type: "json" };
import { fails, scenario, textOf, walk } from "../support/suite.js";

const { conversation } = pinned;
const WORDS_IN = {
  "/lines.txt": 60,
  "/one-line.txt": 120,
  "/legacy.txt": 12,
  "/wide.txt": 50,
  "/cells.ipynb": 14,
  "/output.ipynb": 140,
  "/pages.pdf": 90,
};

async function upgraded({ tool, api }) {
  const store = api.memoryStore();
  for (const [key, value] of Object.entries(pinned.records)) await store.set(key, value, { ttlMs: 6e5, spare: false });
  const files = Object.entries(pinned.files).map(([path, base64]) => [path, Buffer.from(base64, "base64")]);
  return tool({ store, fileSystem: api.memoryFiles(Object.fromEntries(files)), model: { images: false } });
}

for (const { source, live, lastShown, used, usedOffset } of pinned.walks) {
  scenario(`format 1: a live cursor into ${source} skips nothing`, async (world) => {
    const pages = await walk(await upgraded(world), { file_path: live }, { conversation });
    const text = textOf(pages.flatMap(world.api.toBlocks));
    const shown = [...text.matchAll(/word(\d+)/g)].map(([, number]) => Number(number));
    const last = Number(lastShown.slice("word".length));
    const rest = Array.from({ length: WORDS_IN[source] - last }, (_, index) => last + 1 + index);
    assert.deepEqual(shown.filter((number) => number > last), rest);
    // A page's text is now laid out differently, so a cursor inside one starts that page again.
    assert.ok(shown[0] > 1 || source === "/pages.pdf", "it does not start over");
    if (source === "/legacy.txt") assert.match(text, /今日は天気が良い/);
  });

  scenario(`format 1: a used cursor into ${source} names its place`, async (world) => {
    const error = await fails((await upgraded(world)).read({ file_path: used }, { conversation }), "stale_cursor");
    assert.deepEqual([error.source, error.offset], [source, usedOffset]);
  });
}

scenario("format 1: a repeat mark gives a stub", async (world) => {
  const result = await (await upgraded(world)).read({ file_path: "/lines.txt", offset: 58 }, { conversation });
  assert.equal(result.type, "file_unchanged");
});

scenario("format 1: a history goes on, so its oldest cursor is the first forgotten", async (world) => {
  const reader = await upgraded(world);
  for (let hops = pinned.walks.length; hops <= 200; hops++) {
    const { cursor } = await reader.read({ file_path: "/lines.txt", limit: 1 }, { conversation });
    await reader.read({ file_path: cursor, limit: 1 }, { conversation });
  }
  const replay = ({ used }) => fails(reader.read({ file_path: used }, { conversation }), "stale_cursor");
  assert.equal((await replay(pinned.walks[0])).source, undefined);
  assert.equal((await replay(pinned.walks[1])).source, pinned.walks[1].source);
});
