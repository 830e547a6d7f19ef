import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import {
  assertColour,
  assertQuadrants,
  BLUE,
  GREEN,
  look,
  noise,
  paint,
  png,
  quadrants,
  RED,
  WHITE,
} from "../support/images.js";
import { avif, bmp, heic, ico, jxl, psd, tiff } from "../support/more_images.js";
import { code, notebook, plot } from "../support/notebooks.js";
import { fails, scenario, textOf, walk } from "../support/suite.js";

const KINDS = {
  HEIC: heic,
  AVIF: avif,
  "JPEG XL": jxl,
  BMP: bmp,
  PSD: psd,
  TIFF: () => tiff(quadrants(64, 48)),
  ICO: () => ico(quadrants(16, 16), quadrants(64, 48), quadrants(32, 32)),
};

for (const [name, make] of Object.entries(KINDS)) {
  scenario(`more images: ${name} is shown, whatever the file is called`, async ({ tool, file }) => {
    const result = await tool().read({ file_path: file("a.txt", make()) });
    assert.deepEqual(result.dimensions, { originalWidth: 64, originalHeight: 48, width: 64, height: 48 });
    assertQuadrants(result);
  });

  scenario(`more images: ${name} cut short is an error, and the next read works`, async ({ tool, file }) => {
    const bytes = make();
    await fails(tool().read({ file_path: file("a", bytes.subarray(0, -12 - (bytes.length >> 4))) }), "invalid_image");
    assertQuadrants(await tool().read({ file_path: file("a", bytes) }));
  });
}

const flatPages = (...colours) => tiff(...colours.map((colour) => paint(40, 40, () => colour)));

scenario("more images: text that starts like one is text", async ({ tool, file }) => {
  for (const text of ["BMW,caf\xe9,1999,320i,blue\n", "II* caf\xe9\n", "8BPS caf\xe9\n", "the ftypheic box\n"]) {
    assert.equal((await tool().read({ file_path: file("a", Buffer.from(text, "latin1")) })).type, "text");
  }
});

scenario("more images: one inside another file is shown", async ({ tool, file, api }) => {
  const result = await tool().read({ file_path: file("a.ipynb", notebook([code("a", plot(bmp()))])) });
  assertQuadrants(api.toBlocks(result).find(({ type }) => type === "image"));
});

scenario("more images: the size limit holds from the header alone", async ({ tool, file }) => {
  const vast = tiff({ ...quadrants(2, 2), tags: { 256: 30_000, 257: 20_000 } });
  await fails(tool().read({ file_path: file("a.tif", vast) }), "file_too_large", /30000x20000/);
});

scenario("more images: a model without them gets a description", async ({ tool, file }) => {
  const { notice } = await tool({ model: { images: false } }).read({ file_path: file("a", flatPages(RED, BLUE)) });
  assert.match(notice, /^A TIFF image of 40x40 pixels.* It has 2 pages\.$/);
});

scenario("TIFF: it comes upright", async ({ tool, file }) => {
  const result = await tool().read({ file_path: file("a.tif", tiff({ ...quadrants(64, 48), tags: { 274: 6 } })) });
  assert.equal(result.dimensions.width, 48);
  assertQuadrants(result, [BLUE, RED, WHITE, GREEN]);
});

scenario("TIFF: a fax's tall pixels are made square", async ({ tool, file }) => {
  const result = await tool().read({
    file_path: file("a.tif", tiff({ ...quadrants(64, 40), tags: { 282: 200, 283: 100 } })),
  });
  assert.deepEqual([look(result).width, look(result).height], [64, 80]);
  assertQuadrants(result);
});

scenario("TIFF: ink comes out as light", async ({ tool, file }) => {
  const cyan = { ...paint(40, 40, () => [255, 0, 0, 0]), channels: 4, tags: { 262: 5 } };
  assertColour(look(await tool().read({ file_path: file("a.tif", tiff(cyan)) })).at(0.5, 0.5), [0, 255, 255], 0);
});

scenario("TIFF: with no pages it gives the first, and says how to get the others", async ({ tool, file }) => {
  const result = await tool().read({ file_path: file("a.tif", flatPages(RED, GREEN, BLUE)) });
  assertColour(look(result).at(0, 0), RED);
  assert.equal(result.notice, 'This is page 1 of 3. For more, pass pages, such as "2-3".');
});

scenario("TIFF: pages gives parts, clipped to the file", async ({ tool, file }) => {
  const file_path = file("a.tif", flatPages(RED, GREEN, BLUE));
  const { type, pageCount, pages, notice } = await tool().read({ file_path, pages: "2-9" });
  assert.deepEqual([type, pageCount], ["parts", 3]);
  assert.deepEqual(pages.map(({ page, image }) => [page, look(image).at(0, 0)]), [[2, GREEN], [3, BLUE]]);
  assert.match(notice, /only 3 pages/);
  await fails(tool().read({ file_path, pages: "4" }), "invalid_input", /between 1 and 3/);
});

scenario("TIFF: a region zooms into one page", async ({ tool, file }) => {
  const file_path = file("a.tif", tiff(noise(9, 9), quadrants(64, 48)));
  const region = { x: 0, y: 0.5, width: 0.5, height: 0.5 };
  assertQuadrants(await tool().read({ file_path, pages: "2", region }), Array(4).fill(BLUE));
  await fails(tool().read({ file_path, pages: "1-2", region }), "invalid_input", /one page/);
});

scenario("TIFF: pages past the caps on media go on by cursor", async ({ tool, file }) => {
  const file_path = file("a.tif", tiff(...Array(23).fill(noise(40, 40))));
  for (const maxMediaBytes of [8_000_000, 9000]) {
    const results = await walk(tool({ limits: { maxMediaBytes } }), { file_path, pages: "2-" });
    assert.deepEqual(results.flatMap(({ pages }) => pages.map(({ page }) => page - 2)), [...Array(22).keys()]);
    for (const { pages } of results) {
      assert.ok(pages.length <= 20 && pages.map(({ image }) => image.base64).join("").length <= maxMediaBytes);
    }
  }
});

/** Stands in for recognition: it names the picture's colour. */
const ocr = (picture) =>
  Promise.resolve(`a heading\n${["red", "green", "blue"][look(picture).at(0, 0).findIndex((level) => level > 99)]}`);

for (const [name, encode] of Object.entries({ PNG: png, BMP: bmp })) {
  scenario(`ocr: a ${name} gives its text, called recognised, wherever text is wanted`, async ({ tool, file }) => {
    const file_path = file("a", encode(paint(40, 40, () => GREEN)));
    assert.equal((await tool({ ocr }).read({ file_path })).type, "image");
    for (const [options, input] of [[{ model: { images: false } }], [{}, { view: "text" }], [{}, { find: "green" }]]) {
      const { content } = await tool({ ocr, ...options }).call({ file_path, ...input });
      assert.match(textOf(content), /2\tgreen.*recognised/s);
    }
  });
}

scenario("ocr: find gives the page of a TIFF", async ({ tool, file }) => {
  const { matches } = await tool({ ocr }).read({ file_path: file("a.tif", flatPages(RED, BLUE, GREEN)), find: "blue" });
  assert.deepEqual(matches.map(({ page }) => page), [2]);
});

scenario("ocr: without it, an argument that needs text is named", async ({ tool, file }) => {
  const file_path = file("a.png", png(quadrants(40, 40)));
  await fails(tool().read({ file_path, find: "a" }), "invalid_input", /find does not apply/);
  assert.match((await tool().read({ file_path, view: "text" })).notice, /view was not used/);
});

scenario("more images: a camera's raw file is refused as what it is", async ({ tool, file }) => {
  await fails(tool().read({ file_path: file("a.nef", KINDS.TIFF()) }), "unsupported_format", /camera's raw/);
});

scenario("more images: a TIFF of measurements says that its scale is fixed", async ({ tool, file }) => {
  const grey = (tags) => tiff({ ...quadrants(64, 48), channels: 4, tags: { 262: 1, 277: 1, ...tags } });
  for (const [name, tags] of [["float.tif", { 258: 32, 339: 3 }], ["short.tif", { 256: 128, 258: 16 }]]) {
    const file_path = file(name, grey(tags));
    assert.match((await tool().read({ file_path })).notice, /fixed scale/);
    assert.match((await tool().read({ file_path, pages: "1" })).notice, /fixed scale/);
  }
  assert.equal((await tool().read({ file_path: file("byte.tif", grey({ 256: 256 })) })).notice, undefined);
});
