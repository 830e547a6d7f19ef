import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { assertQuadrants, noise, png, quadrants, RED } from "../support/images.js";
import { code, display, notebook, plot, stream } from "../support/notebooks.js";
import { assertWithin, fails, numbers, scenario, textOf, walk } from "../support/suite.js";

const picture = png(quadrants(40, 40));
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="#dc0000"/></svg>';

scenario("notebooks: cells come in order, each picture beside its cell", async ({ tool, file }) => {
  const wrapped = picture.toString("base64").replace(/.{20}/g, "$&\n");
  const file_path = file(
    "a.ipynb",
    notebook([
      {
        cell_type: "markdown",
        id: "m",
        source: ["# Title\n", "text"],
        attachments: { "a.png": { "image/png": wrapped } },
      },
      {
        ...code("draw()", stream(["a\n", "b\n"]), plot(picture), display({ "image/svg+xml": [SVG] })),
        execution_count: 7,
      },
      { cell_type: "raw", source: "raw" },
    ], { kernelspec: { language: "julia" } }),
  );
  const { cells, totalCells, language } = await tool().read({ file_path });
  assert.deepEqual([totalCells, language, cells[0].id, cells[1].executionCount], [3, "julia", "m", 7]);
  assert.deepEqual(cells[2], { index: 3, cellType: "raw", source: "raw", outputs: [], attachments: [] });
  assertQuadrants(cells[0].attachments[0].image);
  assertQuadrants(cells[1].outputs[2].image, [RED, RED, RED, RED]);
  assert.deepEqual((await tool().call({ file_path })).content.map((block) => block.text ?? block.type), [
    '[Cell 1: markdown, id "m"]\n# Title\ntext\n[Attachment "a.png"]',
    "image",
    "[Cell 2: julia code, run 7]\ndraw()\n[Output: stream]\na\nb\n\n[Output: display_data]",
    "image",
    "[Output: display_data]",
    "image",
    "[Cell 3: raw]\nraw",
  ]);
  assert.ok(
    (await tool({ model: { images: false } }).call({ file_path })).content.every(({ type }) => type === "text"),
  );
});

scenario("notebooks: outputs read as a person saw them", async ({ tool, file }) => {
  const outputs = [
    [[stream("\r 10%|#  |"), stream("\r 50%|## |"), stream("\r100%|###|\r\ndone\n")], "100%|###|\ndone\n"],
    [[stream("1/3\b\b\b2/3\b\b\b3/3")], "3/3"],
    [[{ output_type: "error", ename: "E", evalue: "bad", traceback: ["\x1b[0;31mE\x1b[0m", "E: bad"] }], "E\nE: bad"],
    [[{ output_type: "error", ename: "E", evalue: "bad", traceback: [] }], "E: bad"],
    [[display({ "text/html": "<table/>", "text/plain": "   a\n0  1" })], "   a\n0  1"],
    [[display({ "text/markdown": "**b**", "text/plain": "<IPython.core.display.Markdown object>" })], "**b**"],
    [[display({ "application/json": { a: 1 } })], '{"a":1}'],
    [
      [display({ "application/vnd.jupyter.widget-view+json": {}, "text/plain": "Box()" })],
      "(An interactive widget, not shown.)",
    ],
    [[display({ "application/vnd.plotly.v1+json": {} })], "(application/vnd.plotly.v1+json output, not shown.)"],
    [[plot(picture.subarray(0, 60))], "(A picture that is damaged or too large to decode, not shown.)"],
    [[display({ "image/png": "not base64!" })], "(A picture that is damaged or too large to decode, not shown.)"],
  ];
  const { cells } = await tool().read({
    file_path: file("a.ipynb", notebook(outputs.map(([list]) => code("", ...list)))),
  });
  assert.deepEqual(cells.map((cell) => cell.outputs.map(({ text }) => text)), outputs.map(([, text]) => [text]));
});

scenario("notebooks: old layouts, loose schemas and other encodings", async ({ tool, file }) => {
  const old = [
    { cell_type: "heading", level: 2, source: ["Title"] },
    {
      cell_type: "code",
      input: ["a\n", "b"],
      prompt_number: 3,
      outputs: [{ output_type: "pyout", text: ["1"] }, { png: picture.toString("base64") }],
    },
  ];
  const { cells } = await tool().read({
    file_path: file("a.ipynb", JSON.stringify({ nbformat: 3, worksheets: old.map((cell) => ({ cells: [cell] })) })),
  });
  assert.deepEqual(cells.map(({ cellType, source }) => [cellType, source]), [["markdown", "## Title"], [
    "code",
    "a\nb",
  ]]);
  assert.deepEqual(cells[1].outputs[0], { outputType: "execute_result", text: "1" });
  assertQuadrants(cells[1].outputs[1].image);

  const loose = `\ufeff${
    JSON.stringify({ cells: [{}, null, { cell_type: "code", source: "é\ud83d", outputs: null }] })
  }`;
  for (const encoding of ["utf8", "utf16le"]) {
    const result = await tool().read({ file_path: file("b.ipynb", Buffer.from(loose, encoding)) });
    assert.deepEqual(result.cells.map(({ source }) => source), ["", "", "é\ufffd"]);
  }
});

scenario("notebooks: what is not one comes as text, with the reason", async ({ tool, file }) => {
  for (
    const [content, why] of [['{\n<<<<<<< HEAD\n"a"\n}', /merge conflict/], ['{"cells": [', /not valid JSON/], [
      "[1]",
      /no list of cells/,
    ]]
  ) {
    const result = await tool().read({ file_path: file("a.ipynb", content) });
    assert.equal(result.type, "text");
    assert.match(result.notice, why);
  }
  assert.equal((await tool().read({ file_path: file("a.json", notebook([])) })).type, "text");
  assert.equal(
    (await tool({ extended: true }).read({ file_path: file("b.ipynb", notebook([])), view: "text" })).type,
    "text",
  );
});

scenario("notebooks: cells are found whatever their strings hold, and wherever a block ends", async ({ tool, api }) => {
  const sources = ['"}], "cells": [{', "\\", '\\"', "<<<<<<< é😀", "]]}}"];
  const json = JSON.stringify({ metadata: { a: { b: [[1]] } }, cells: sources.map((source) => code(source)) });
  for (let before = 0; before < json.length; before++) {
    const fileSystem = api.memoryFiles({ "/a.ipynb": " ".repeat(256 * 1024 - before) + json });
    const { cells } = await tool({ fileSystem }).read({ file_path: "/a.ipynb" });
    assert.deepEqual(cells.map(({ source }) => source), sources);
  }
});

scenario("notebooks: a flaw inside a later cell turns the walk to text, with the reason", async ({ tool, file }) => {
  const flawed = notebook([code("a"), code("b"), code("c")]).replace('"c"', '"c" oops');
  const pages = await walk(tool(), { file_path: file("a.ipynb", flawed), limit: 1 });
  assert.deepEqual([pages[0].type, pages[1].type, pages[1].startLine], ["notebook", "text", 1]);
  assert.match(pages[1].notice, /not valid JSON/);
});

scenario("notebooks: offset, limit and tail count cells", async ({ tool, file }) => {
  const content = notebook(Array.from({ length: 9 }, (_, index) => code(`cell ${index + 1}`)));
  const file_path = file("a.ipynb", content);
  const indexes = (page) => page.cells.map(({ index }) => index);
  assert.deepEqual((await walk(tool(), { file_path, offset: 3, limit: 4 })).map(indexes), [[3, 4, 5, 6], [7, 8, 9]]);
  assert.deepEqual(indexes(await tool({ extended: true }).read({ file_path, tail: 2 })), [8, 9]);
  assert.match(textOf((await tool().call({ file_path, offset: 10 })).content), /has 9 cells/);
  assert.match(textOf((await tool().call({ file_path: file("b.ipynb", notebook([])) })).content), /no cells/);
  assert.equal((await tool({ limits: { maxNotebookBytes: content.length } }).read({ file_path })).totalCells, 9);
  await fails(tool({ limits: { maxNotebookBytes: content.length - 1 } }).read({ file_path }), "file_too_large");
});

scenario(
  "notebooks: one huge output is paged, and a used cursor inside it gives a fresh one",
  async ({ tool, file, api }) => {
    const output = numbers(28_000);
    const reader = tool();
    const pages = await walk(reader, {
      file_path: file("a.ipynb", notebook([code("run()", stream(output)), code("end")])),
    });
    assert.ok(output.length > 280_000 && pages.length >= 6 && pages.length <= 8);
    assert.equal(pages.map(({ cells }) => cells[0].outputs[0].text).join(""), output);
    assert.match(textOf(api.toBlocks(pages[1])), /^\[Cell 1: python code, continued\]\n\[Output: stream\]\nline/);
    for (const page of pages) assertWithin(api.toBlocks(page), {});
    const { cursor } = await fails(reader.read({ file_path: pages[0].cursor }), "stale_cursor", /cell 1/);
    assert.deepEqual((await reader.read({ file_path: cursor })).cells, pages[1].cells);
  },
);

scenario(
  "notebooks: a page holds 20 pictures and the media budget, and no more is decoded",
  async ({ tool, file, api }) => {
    const countIn = (page) => api.toBlocks(page).filter(({ type }) => type === "image").length;
    const many = file("a.ipynb", notebook([code("", ...Array(45).fill(plot(picture)))]));
    assert.deepEqual((await walk(tool(), { file_path: many })).map(countIn), [20, 20, 5]);
    const heavy = file("b.ipynb", notebook(Array(4).fill(code("", plot(png(noise(720, 720)))))));
    assert.deepEqual((await walk(tool(), { file_path: heavy })).map(countIn), [3, 1]);

    const wasm = {
      ...api.wasm,
      module: (name) => ["lines", "tokens"].includes(name) ? api.wasm.module(name) : assert.fail(name),
    };
    const later = file("c.ipynb", notebook([code("a"), code("b".repeat(60_000), plot(picture))]));
    assert.equal((await tool({ wasm }).read({ file_path: later })).cells.length, 1);
  },
);

scenario("notebooks: a walk survives added cells, but not moved ones", async ({ tool, file }) => {
  const cells = [code("a"), code("b"), code("c")];
  const reader = tool({ dedupe: false });
  async function hopAfter(changed) {
    const { cursor } = await reader.read({ file_path: file("a.ipynb", notebook(cells)), limit: 2 });
    file("a.ipynb", notebook(changed));
    return reader.read({ file_path: cursor });
  }
  assert.deepEqual((await hopAfter([...cells, code("d")])).cells.map(({ source }) => source), ["c", "d"]);
  await fails(hopAfter([code("new"), ...cells]), "file_changed", /cell 3/);
});
