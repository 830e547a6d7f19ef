// Whatever goes in, what comes out is a result that can be sent, or a ReadError that names the cause.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import { samples } from "../samples/all.js";
import { runs, seed } from "../support/fuzz.js";
import {
  animatedGif,
  animatedWebp,
  jpeg,
  look,
  noise,
  png,
  quadrants,
  RED,
  webp,
  withOrientation,
} from "../support/images.js";
import { code, notebook, plot, stream } from "../support/notebooks.js";
import { japanese, numberedPages, pdf, QUADRANTS } from "../support/pdf.js";
import { assertWithin, numbers, scenario, seeded, walk } from "../support/suite.js";

/** No reference decoder reads WebP here, so one is held to its layout: one whole chunk of pixels, and no other. */
function assertSendable(block) {
  assert.ok(block.base64.length <= 5_000_000);
  if (block.mediaType !== "image/webp") {
    const { width, height } = look(block);
    return assert.ok(Math.max(width, height) <= 2000);
  }
  const bytes = Buffer.from(block.base64, "base64");
  assert.match(bytes.toString("latin1", 0, 16), /^RIFF.{4}WEBPVP8[ L]$/s);
  assert.equal(bytes.readUInt32LE(4), bytes.length - 8);
  assert.equal(bytes.readUInt32LE(16) + 1 & ~1, bytes.length - 20);
}

async function assertSurvives(api, reader, input) {
  const pages = await walk(reader, input).catch((error) => {
    assert.ok(
      error instanceof api.ReadError && !["io_error", "timeout"].includes(error.code),
      error.cause?.stack ?? error.stack,
    );
    return [];
  });
  for (const blocks of pages.map(api.toBlocks)) {
    assert.ok(blocks.length > 0);
    assertWithin(blocks, {});
    for (const block of blocks.filter(({ type }) => type === "image")) assertSendable(block);
  }
}

function damaged(bytes, random) {
  if (random(4) === 0) return bytes.subarray(0, random(bytes.length));
  const copy = Buffer.from(bytes);
  for (let flips = 1 + random(4); flips; flips--) {
    copy[random(random(2) ? copy.length : Math.min(copy.length, 200))] ^= 1 << random(8);
  }
  return copy;
}

/** Kinds of file that the formats' own samples leave out. The first three are sent as they are while they are sound. */
const MORE_SAMPLES = Object.entries({
  "small.png": () => png(noise(40, 33)),
  "small.jpg": () => jpeg(noise(40, 33)),
  "small.webp": () => webp(40, 33, RED),
  "turned.jpg": () => withOrientation(jpeg(noise(40, 30)), 6),
  "moving.gif": () => animatedGif(40, 30),
  "faint.webp": () => webp(40, 30, [...RED, 9]),
  "moving.webp": () => animatedWebp(40, 30),
  "path.svg": () =>
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="9"><path d="M0 0L9 9C1 2 3 4 5 6z"/><text y="8">a</text></svg>',
  "drawn.pdf": () =>
    pdf([QUADRANTS, japanese(["日本"]), { photo: { width: 8, height: 8, bytes: jpeg(noise(8, 8)) }, field: "a" }]),
  "plot.ipynb": () => notebook([code("a", stream("b\rc"), plot(png(quadrants(24, 24))))]),
  "utf8.txt": () => "é汉😀\r\n".repeat(40),
  "utf16.txt": () => Buffer.from(`\ufeff${"é汉😀\r\n".repeat(40)}`, "utf16le"),
}).map(([name, content]) => ({ name, content, input: name.endsWith(".pdf") ? { pages: "1-3" } : {} }));

for (const { format = "more", name, content, input } of [...samples, ...MORE_SAMPLES]) {
  scenario(`fuzz: cut and bit-flipped copies of ${name} (${format})`, async ({ tool, api }) => {
    const random = seeded(seed);
    const sound = Buffer.from(await content());
    for (let run = 0; run < runs(12); run++) {
      const bytes = damaged(sound, random);
      // Damage can expand to one long run, which js-tiktoken takes quadratic time to count, so pages are kept short.
      const limits = { maxImageEdge: 64, maxPageBytes: 3000 };
      const reader = tool({ fileSystem: api.memoryFiles({ [`/${name}`]: bytes }), limits });
      await assertSurvives(api, reader, { file_path: `/${name}`, ...run % 3 ? input : {} }).catch((error) =>
        assert.fail(`run ${run} of seed ${seed}\n${error.stack}`)
      );
    }
  });
}

scenario("fuzz: page ranges", async ({ tool, file, api }) => {
  const file_path = file("a.pdf", pdf(numberedPages(3)));
  const reader = tool({ model: { images: false } });
  const pages = fc.string({ unit: fc.constantFrom(..."0123-,– .e+", "99999999999") });
  await fc.assert(fc.asyncProperty(pages, (pages) => assertSurvives(api, reader, { file_path, pages })), {
    seed,
    numRuns: runs(200),
  });
});

scenario("fuzz: any JSON in any field of a notebook", async ({ tool, api }) => {
  const or = (usual) => fc.oneof(usual, fc.jsonValue({ maxDepth: 2 }));
  const some = (fields) => or(fc.record(fields, { requiredKeys: [] }));
  const any = or(fc.string({ unit: fc.constantFrom("a", "\r", "\b", "\n", "\x1b[", "\ud83d", "\ude00", "=") }));
  const data = some({ "image/png": any, "image/svg+xml": any, "text/plain": any, "application/json": any });
  const output = some({
    output_type: or(fc.constantFrom("stream", "error", "pyout", "constructor")),
    name: any,
    text: any,
    data,
    traceback: any,
    ename: any,
  });
  const cell = some({
    cell_type: or(fc.constantFrom("code", "heading")),
    id: any,
    level: any,
    source: any,
    execution_count: any,
    attachments: some({ a: data }),
    outputs: or(fc.array(output)),
  });
  const property = fc.asyncProperty(
    some({ cells: fc.array(cell), worksheets: any, metadata: some({ kernelspec: any }) }),
    (json) =>
      assertSurvives(api, tool({ fileSystem: api.memoryFiles({ "/a.ipynb": JSON.stringify(json) }) }), {
        file_path: "/a.ipynb",
      }),
  );
  await fc.assert(property, { seed, numRuns: runs(200) });
});

scenario("fuzz: damaged records in the store", async ({ tool, api }) => {
  const random = seeded(seed);
  const inner = api.memoryStore();
  const get = async (key) => {
    const value = await inner.get(key);
    return value && random(2) ? damaged(Buffer.from(value), random).toString() : value;
  };
  const files = {
    "/a": numbers(60),
    "/a.ipynb": notebook([code(numbers(60)), code("b")]),
    "/a.pdf": pdf(numberedPages(9)),
  };
  const reader = tool({
    store: { ...inner, get },
    fileSystem: api.memoryFiles(files),
    model: { images: false },
    limits: { maxPageBytes: 260 },
  });
  for (let run = 0; run < runs(300); run++) {
    await assertSurvives(api, reader, { file_path: Object.keys(files)[run % 3] });
  }
});
