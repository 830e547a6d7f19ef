import assert from "node:assert/strict";
import fc from "fast-check";
import { runs, seed } from "../support/fuzz.js";
import { noise, png, quadrants } from "../support/images.js";
import { code, notebook, plot } from "../support/notebooks.js";
import { assertWithin, numbers, scenario, textOf } from "../support/suite.js";

scenario(
  "batches: each file comes under its heading, and one failure does not fail the rest",
  async ({ tool, api }) => {
    const { many } = tool({ fileSystem: api.memoryFiles({ "/a": "x", "/b": numbers(9) }), lineNumbers: "compact" });
    const { content, isError } = await many.call({
      files: [{ file_path: "/a" }, { file_path: "/gone/c" }, { file_path: "/b", tail: 1 }],
    });
    assert.equal(isError, false);
    assert.match(
      textOf(content),
      /^\[File 1: "\/a"\]\n1\tx\n\n\[File 2: "\/gone\/c"\]\n.*does not exist.*\n\n\[File 3: "\/b"\]\n9\tline 9$/,
    );
  },
);

scenario(
  "batches: a small file comes whole, and large ones share the rest, each with a cursor",
  async ({ tool, api }) => {
    const large = `${"word ".repeat(20)}\n`.repeat(2000);
    const reader = tool({ fileSystem: api.memoryFiles({ "/a": large, "/small": numbers(50), "/b": large }) });
    const { content } = await reader.many.call({ files: ["/a", "/small", "/b"].map((file_path) => ({ file_path })) });
    const text = textOf(content);
    const [a, b] = [...text.matchAll(/lines 1-(\d+) of 2000.*?(tool-output:\S+)/g)];
    assert.ok(text.includes("line 50") && a[1] === b[1] && text.length > 50_000);
    assert.equal((await reader.read({ file_path: b[2] })).startLine, Number(b[1]) + 1);
  },
);

scenario("batches: none, or more than 20, is refused", async ({ tool }) => {
  for (const input of [{ files: [] }, { files: Array(21).fill({ file_path: "/a" }) }, { file_path: "/a" }]) {
    assert.match(textOf((await tool().many.call(input)).content), /1 to 20 files/);
  }
});

scenario("batches: a file that was cut is not taken to have been read whole", async ({ tool, api }) => {
  const reader = tool({
    fileSystem: api.memoryFiles({
      "/a": "word word word word\n".repeat(1500),
      "/b": "text text text text\n".repeat(1500),
    }),
  });
  await reader.many.call({ files: [{ file_path: "/a" }, { file_path: "/b" }] }, { conversation: "c" });
  assert.equal((await reader.read({ file_path: "/a" }, { conversation: "c" })).type, "text");
});

scenario("property: a batch never breaks a cap", async ({ tool, api }) => {
  const fileSystem = api.memoryFiles({
    "/short": "x",
    "/long": numbers(3000),
    "/dense": "汉 1 ".repeat(9000),
    "/a.png": png(noise(90, 90)),
    "/a.ipynb": notebook(Array(15).fill(code(numbers(5), plot(png(quadrants(40, 40)))))),
  });
  const file = fc.record({
    file_path: fc.constantFrom("/short", "/long", "/dense", "/a.png", "/a.ipynb", `/${"gone".repeat(60)}`),
    find: fc.constantFrom("", "", "1"),
  });
  const limits = fc.record({
    maxPageBytes: fc.integer({ min: 1000, max: 20_000 }),
    maxTokens: fc.integer({ min: 500, max: 6000 }),
    maxMediaBytes: fc.integer({ min: 20_000, max: 100_000 }),
  });
  const property = fc.asyncProperty(fc.array(file, { minLength: 1, maxLength: 20 }), limits, async (files, limits) => {
    const { content } = await tool({ fileSystem, limits }).many.call({ files });
    const pictures = content.flatMap(({ base64 }) => base64 ?? []);
    assertWithin(content, limits);
    assert.ok(pictures.length <= 20 && pictures.join("").length <= limits.maxMediaBytes);
  });
  await fc.assert(property, { seed, numRuns: runs(25) });
});
