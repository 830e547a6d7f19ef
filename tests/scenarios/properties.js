import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import { loadTokenCounter, TOKEN_BOUNDS } from "#src/kernels/tokens";
import { runs, seed } from "../support/fuzz.js";
import { png, quadrants } from "../support/images.js";
import { code, notebook, plot, stream } from "../support/notebooks.js";
import { assertWithin, chunked, linesOf, scenario, tokensIn, walk } from "../support/suite.js";

const from = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: "max" });
const TEXTS = {
  code: from([
    "function",
    " getHTTPResponse",
    "(",
    ") {",
    "\n",
    "\r\n",
    "\t",
    "    ",
    "x1",
    " = ",
    "0.125",
    "12345",
    "//",
    "/",
    "};",
    "_id",
    '"',
    "\r",
  ], 80),
  prose: from([
    "The",
    " cat",
    "'s",
    "'LL",
    "'Re",
    "'d",
    "'",
    " I",
    " don't",
    ". ",
    ",",
    "\n\n",
    " ÉCOLE",
    "é",
    "e\u0301",
    "\u0301",
    "ǅ",
    "ʰ",
    "\u00a0",
    "\ufeff",
    "½",
    "<|endoftext|>",
  ], 80),
  cjk: from([..."的一是不了人我在有他这中大来上国日本語のにはをがカタナー한국어글，。 A"], 60),
  words: from([
    ..."的人大中国日の",
    "中国",
    "人民",
    "没有",
    "のです",
    "ありがとう",
    "습니다",
    "ประเทศ",
    "भारत",
    "é",
    " ",
    "😀",
    "x",
  ], 30),
  emoji: from(["😀", "👩‍👩‍👧", "🇯🇵", "❤️", "👍🏽", " ", "a", "𐌓", "\n"], 40),
  base64: fc.base64String({ maxLength: 400, size: "max" }),
  unicode: fc.string({ unit: "binary", maxLength: 40, size: "max" }),
  runs: fc.tuple(fc.constantFrom("a", " ", "=", "\n", "9", "汉", "Ab"), fc.nat(150)).map(([unit, count]) =>
    unit.repeat(count)
  ),
};
const anyText = fc.oneof(...Object.values(TEXTS));
const longText = fc.array(fc.oneof(anyText, fc.constantFrom("\n", "\r\n")), { maxLength: 14 })
  .map((parts) => parts.join(""));
const limits = fc.record({
  maxPageBytes: fc.integer({ min: 520, max: 1500 }),
  maxTokens: fc.integer({ min: 190, max: 500 }),
  maxLines: fc.integer({ min: 1, max: 40 }),
});

scenario("property: token counts equal js-tiktoken's, and their bound is never less", async ({ api }) => {
  const [counter, ...bounds] = await Promise.all([loadTokenCounter, ...TOKEN_BOUNDS].map((load) => load(api.wasm)));
  function agree(sample) {
    const tokens = tokensIn(sample);
    assert.equal(counter.count(Buffer.from(sample)), tokens);
    for (const bound of bounds) assert.ok(bound.count(Buffer.from(sample)) >= tokens);
  }
  for (const text of [...Object.values(TEXTS), fc.tuple(anyText, anyText).map((parts) => parts.join(""))]) {
    fc.assert(fc.property(text, agree), { seed, numRuns: runs(120) });
  }
});

scenario("property: text is never taken to be within a cap that it is over", async ({ api }) => {
  const [counter, ...bounds] = await Promise.all([loadTokenCounter, ...TOKEN_BOUNDS].map((load) => load(api.wasm)));
  // Text that takes nearly as many tokens as the shortcut allows it.
  const tight = [
    from([..."bcdfghlmnprstvw", "'", "q", "\x01"], 300),
    from([..."cfghvwjkq ", "a's", "a'll"], 4).map((word) => `${word}\x01`.repeat(150)),
    from([" ", "  ", "   ", "\x01", "1", "12", "123", "٣", "\n"], 200),
    fc.string({
      unit: fc.integer({ min: 0x80, max: 0x9fff }).map((code) => String.fromCharCode(code)),
      maxLength: 90,
      size: "max",
    }),
    from([..."的过程要求设计 กเ가한é\x01"], 120),
  ];
  function holds(sample) {
    const bytes = Buffer.from(sample);
    const tokens = counter.count(bytes);
    for (const each of tokens ? [counter, ...bounds] : []) {
      assert.ok(each.overflow(bytes, new Uint8Array(), tokens - 1, 0) >= 0);
    }
  }
  for (const text of [...tight, longText]) fc.assert(fc.property(text, holds), { seed, numRuns: runs(300) });
});

scenario(
  "tokens: a page is cut at the same place before and after the exact counter loads",
  async ({ tool, file, api }) => {
    const file_path = file("a", "Unquestionably idiosyncratic nomenclature notwithstanding\n".repeat(40));
    for (const maxTokens of [300, 500, 700, 1200]) {
      const read = (wasm) => tool({ wasm, limits: { maxTokens, maxPageBytes: 9000 } }).read({ file_path });
      await loadTokenCounter(api.wasm);
      const [fresh, loaded] = [await read({ ...api.wasm }), await read(api.wasm)];
      assert.equal(fresh.content, loaded.content);
      assertWithin(api.toBlocks(fresh), { maxTokens });
    }
  },
);

scenario("property: raw pages joined equal the file, within every cap", async ({ tool, api }) => {
  const encoding = fc.constantFrom("utf8", "utf16le");
  const property = fc.asyncProperty(
    longText,
    limits,
    fc.constantFrom(1, 2, 3, 7, 4096),
    encoding,
    fc.nat(5),
    async (text, limits, size, encoding, skip) => {
      const fileSystem = chunked(api.memoryFiles({ "/a": Buffer.from(`\ufeff${text}`, encoding) }), size);
      const pages = await walk(tool({ fileSystem, limits }), { file_path: "/a", offset: skip + 1, view: "raw" });
      const lines = text.split(text.includes("\n") ? /\r?\n/ : "\r");
      if (lines.at(-1) === "") lines.pop();
      assert.deepEqual(linesOf(pages), lines.slice(skip));
      for (const page of pages) {
        assertWithin(api.toBlocks(page), limits);
        assert.ok(page.numLines <= limits.maxLines && page.totalLines === lines.length);
      }
    },
  );
  await fc.assert(property, { seed, numRuns: runs(80) });
});

scenario(
  "property: notebook pages hold every cell and output once, in order, within the caps",
  async ({ tool, api }) => {
    const picture = plot(png(quadrants(4, 4)));
    const plain = longText.map((text) => text.replace(/[^\P{Cc}\n]/gu, ""));
    const cells = fc.array(fc.tuple(plain, fc.array(fc.option(plain, { freq: 3 }), { maxLength: 3 })), {
      minLength: 1,
      maxLength: 5,
    });
    const property = fc.asyncProperty(cells, limits, async (cells, { maxPageBytes, maxTokens }) => {
      const limits = { maxPageBytes: maxPageBytes + 60, maxTokens: maxTokens + 30 };
      const made = cells.map(([source, outputs]) =>
        code(source, ...outputs.map((text, i) => text === null ? picture : stream(`\x01${text}`, `${i}`)))
      );
      const pages = await walk(
        tool({ fileSystem: api.memoryFiles({ "/a.ipynb": notebook(made) }), limits, extended: false }),
        {
          file_path: "/a.ipynb",
        },
      );
      const seen = pages.flatMap((page) => page.cells).map(({ index, continued, source, outputs }) =>
        (continued ? "" : `\x02${index}`) + source + outputs.map(({ text, image }) => image ? "\x03" : text).join("")
      );
      const expected = cells.map(([source, outputs], i) =>
        `\x02${i + 1}${source}${outputs.map((text) => text === null ? "\x03" : `\x01${text}`).join("")}`
      );
      assert.equal(seen.join(""), expected.join(""));
      for (const page of pages) assertWithin(api.toBlocks(page), limits);
    });
    await fc.assert(property, { seed, numRuns: runs(30) });
  },
);
