// What holds for every format.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { samples } from "../samples/all.js";
import { assertWithin, chunked, fails, scenario, textOf, walk } from "../support/suite.js";

const withoutCursors = (blocks) => JSON.stringify(blocks).replace(/cur_\d+/g, "");

for (const { name, content, input: extra, shows, edge = true } of samples) {
  const holds = (claim, run) =>
    scenario(`contract: ${name} ${claim}`, (world) => edge || !world.edge ? run(world) : refused(world));
  const input = { file_path: `/${name}`, ...extra };
  const refused = async ({ tool, api }) =>
    fails(tool({ fileSystem: await filesOf(api) }).read(input), "unsupported_format");
  const filesOf = async ({ memoryFiles }) =>
    memoryFiles({ [input.file_path]: new Uint8Array(Buffer.from(await content())) });

  holds("shows its content, the same from a stream of small chunks", async ({ tool, api }) => {
    const fileSystem = await filesOf(api);
    const [direct, streamed] = await Promise.all(
      [fileSystem, chunked(fileSystem, 7)].map((fileSystem) => tool({ fileSystem }).call(input)),
    );
    assert.ok(!direct.isError && textOf(direct.content).includes(shows), textOf(direct.content));
    assert.equal(withoutCursors(streamed), withoutCursors(direct));
  });

  holds("keeps to small caps, and its walk is the same from any tool", async ({ tool, api }) => {
    const limits = { maxPageBytes: 900, maxLines: 2 };
    const options = { fileSystem: await filesOf(api), store: api.memoryStore(), limits, dedupe: false };
    const inOne = await walk(tool(options), input);
    const inMany = await walk({ read: (input) => tool(options).read(input) }, input);
    for (const page of [...inOne, ...inMany]) assertWithin(api.toBlocks(page), limits);
    // A conversion that starts afresh may make its remarks again.
    const bodies = (pages) => pages.map((page) => api.toBlocks({ ...page, notice: undefined }));
    assert.deepEqual(bodies(inMany), bodies(inOne));
  });

  holds("answers each argument, or says why not", async ({ tool, api }) => {
    const reader = tool({ fileSystem: await filesOf(api), dedupe: false });
    const region = { x: 0, y: 0, width: 0.5, height: 0.5 };
    for (
      const more of [
        { tail: 1 },
        { offset: 2, limit: 1 },
        { offset: 1e9 },
        { find: "e" },
        { view: "outline" },
        { view: "raw" },
        { view: "text" },
        { part: "none" },
        { pages: "1" },
        { region },
      ]
    ) {
      const result = await reader.read({ ...input, ...more }).catch((error) => error);
      if (result instanceof Error) {
        assert.match(result.code, /^(invalid_input|not_found)$/, result.cause?.stack ?? result.message);
      } else assert.ok(api.toBlocks(result).length > 0 && result.file.size > 0, JSON.stringify(more));
    }
  });

  holds("closes its file, and heeds an abort", async ({ tool, api }) => {
    const files = await filesOf(api);
    const stop = new AbortController();
    const unclosed = new Set();
    let onOpen = () => {};
    async function open(path, options) {
      const file = await files.open(path, options);
      onOpen();
      return typeof file === "object"
        ? (unclosed.add(file), { ...file, close: () => void unclosed.delete(file) })
        : file;
    }
    const reader = tool({ fileSystem: { open } });
    await reader.read({ ...input, limit: 1 });
    onOpen = () => stop.abort();
    await fails(reader.read(input, { signal: stop.signal }), "aborted");
    assert.equal(unclosed.size, 0);
  });
}
