import assert from "node:assert/strict";
import { assertQuadrants, BLUE, GREEN, jpeg, look, quadrants, RED, WHITE } from "../support/images.js";
import { lines, pdf, QUADRANTS } from "../support/pdf.js";
import { fails, scenario, textOf, walk } from "../support/suite.js";

const scan = (more) => ({ width: 400, height: 520, bytes: jpeg(quadrants(400, 520)), ...more });
const SMALL = { limits: { maxImageEdge: 200 } };

scenario("pdf scans: a page that is one JPEG looks as it does when drawn in full", async ({ tool, file }) => {
  const matrices = [
    "612 0 0 792 0 0",
    "-612 0 0 792 612 0",
    "612 0 0 -792 0 792",
    "0 792 -612 0 612 0",
    "0 792 612 0 0 0",
  ];
  const pages = matrices.flatMap((matrix) =>
    [0, 90].map((turn) => ({ photo: scan({ matrix }), extra: `/Rotate ${turn}` }))
  );
  // Anything else on the page, however small, has it drawn in full.
  const marked = pages.map((page) => ({ ...page, content: "0 0 1 1 re f" }));
  const file_path = file("a.pdf", pdf([...pages, ...marked]));
  const corners = ({ image }) => {
    const { width, height, pixel } = look(image);
    const colours = [[1, 1], [3, 1], [1, 3], [3, 3]].map(([x, y]) => pixel(x * width >> 2, y * height >> 2));
    return [width, height, colours.map((colour) => [...colour].slice(0, 3).map((value) => value > 110))];
  };
  const drawn = (await tool(SMALL).read({ file_path, pages: "1-" })).pages.map(corners);
  assert.deepEqual(drawn.slice(0, pages.length), drawn.slice(pages.length));

  const region = { x: 0.5, y: 0, width: 0.5, height: 0.5 };
  const [own, full] = await Promise.all(["2", "12"].map((pages) => tool(SMALL).read({ file_path, pages, region })));
  assert.deepEqual(corners(own.pages[0]), corners(full.pages[0]));
});

scenario("pdf scans: a JPEG that the file alters, or that is cut short, is left to PDFium", async ({ tool, file }) => {
  const { bytes } = scan();
  const photos = [scan({ extra: "/Decode[1 0 1 0 1 0]" }), scan({ bytes: bytes.subarray(0, bytes.length - 60) })];
  const { pages } = await tool(SMALL).read({
    file_path: file("a.pdf", pdf(photos.map((photo) => ({ photo })))),
    pages: "1-2",
  });
  assertQuadrants(pages[0].image, [RED, GREEN, BLUE, WHITE].map((colour) => colour.map((value) => 255 - value)));
  assertQuadrants(pages[1].image);
});

scenario("pdf scans: recognised text is called that, and each scan is recognised once", async ({ tool, api }) => {
  const file_path = "/a.pdf";
  const fileSystem = api.memoryFiles({
    [file_path]: pdf([lines(["Typed"]), { photo: scan(), content: lines(["Stamp 7"]) }]),
  });
  const seen = [];
  const ocr = (picture) => (seen.push(picture.height), Promise.resolve("Dear Sir,\r\nthe invoice\n"));
  const reader = tool({ ocr, fileSystem, model: { images: false }, ...SMALL });
  assert.equal(
    textOf((await reader.call({ file_path })).content),
    "[Page 1 of 2]\nTyped\n[Page 2 of 2] Recognised text (OCR), which may have errors:\nDear Sir,\nthe invoice\nStamp 7",
  );
  const found = await reader.read({ file_path, find: "invoice" });
  assert.deepEqual(found.matches, [{ line: 2, page: 2 }]);
  assert.match(found.content, /^\[Page 2 of 2\] Recognised/);
  assert.deepEqual(seen, [1556]);
});

scenario("pdf scans: a model that sees the page gets no recognised text", async ({ tool, file }) => {
  const reader = tool({ ocr: () => assert.fail("it was called"), ...SMALL });
  assertQuadrants((await reader.read({ file_path: file("a.pdf", pdf([QUADRANTS])), pages: "1" })).pages[0].image);
});

scenario("pdf scans: one call recognises ten pages, and says how to reach the rest", async ({ tool, file }) => {
  const file_path = file("a.pdf", pdf(Array(12).fill("0 0 9 9 re f")));
  const reader = tool({ ocr: () => Promise.resolve("words") });
  assert.deepEqual((await walk(reader, { file_path, view: "text" })).map(({ count }) => count), [10, 2]);
  assert.match((await reader.read({ file_path, find: "words" })).notice, /pass pages "11-12"/);
});

scenario("pdf scans: a failure to recognise is not blamed on the file", async ({ tool, file }) => {
  const reader = tool({ ocr: () => Promise.reject(new Error("no key")) });
  await fails(
    reader.read({ file_path: file("a.pdf", pdf([QUADRANTS])), view: "text" }),
    "io_error",
    /recognition failed/,
  );
});
