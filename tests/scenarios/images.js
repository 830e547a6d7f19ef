import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as images from "../support/images.js";
import { fails, scenario, textOf } from "../support/suite.js";

const { assertColour, assertQuadrants, jpeg, look, paint, png, quadrants, BLACK, BLUE, GREEN, RED, WHITE } = images;

/** Formats that read nothing, and bring something else in a kernel's place. */
const swapping = (kernel, load) => [{ name: "swap", detect: () => false, load, bundled: { [kernel]: load } }];

scenario("images: a sound one that fits passes untouched, under its true type", async ({ tool, file }) => {
  const files = {
    "image/jpeg": jpeg(quadrants(64, 48)),
    "image/png": png(quadrants(64, 48)),
    "image/webp": images.webp(64, 48, RED),
  };
  for (const [mediaType, bytes] of Object.entries(files)) {
    const file_path = file("a.png", bytes);
    const { file: _, ...result } = await tool().read({ file_path });
    assert.deepEqual(result, {
      type: "image",
      filePath: file_path,
      base64: bytes.toString("base64"),
      mediaType,
      originalSize: bytes.length,
      dimensions: { originalWidth: 64, originalHeight: 48, width: 64, height: 48 },
    });
  }
});

scenario("images: a large one is fitted to the edge and token budgets", async ({ tool, file }) => {
  for (const encode of [png, jpeg]) {
    const file_path = file("a", encode(quadrants(1203, 801)));
    const result = await tool({ extended: false, limits: { maxImageEdge: 300 } }).read({ file_path });
    assert.deepEqual(result.dimensions, { originalWidth: 1203, originalHeight: 801, width: 300, height: 200 });
    assert.match(result.notice, /Scaled by 0\.249/);
    assert.doesNotMatch(result.notice, /region/);
    assertQuadrants(result);
    for (const limits of [{ maxImageTokens: 96 }, { maxTokens: 96 }]) {
      const { width, height } = look(await tool({ limits }).read({ file_path }));
      assert.deepEqual([width, height], [336, 224]);
    }
  }
  const strip = await tool({ limits: { maxImageEdge: 2000 } }).read({ file_path: file("b", png(quadrants(8001, 1))) });
  assert.deepEqual([look(strip).width, look(strip).height], [2000, 32]);
});

scenario("images: resized pixels match an area average", async ({ tool, file }) => {
  const colourAt = (x, y) => [128 + 100 * Math.sin(x / 71), 128 + 100 * Math.cos(y / 53), (x + y) / 6].map(Math.round);
  const file_path = file("a.png", png(paint(900, 600, colourAt)));
  for (const edge of [600, 450, 210]) {
    const { width, height, pixel } = look(await tool({ limits: { maxImageEdge: edge } }).read({ file_path }));
    const step = 900 / width;
    let error = 0;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const samples = [0.25, 0.75].flatMap((a) =>
          [0.25, 0.75].map((b) => colourAt((x + a) * step - 0.5, (y + b) * step - 0.5))
        );
        pixel(x, y).forEach((value, c) => error += Math.abs(value - samples.reduce((sum, s) => sum + s[c], 0) / 4));
      }
    }
    assert.ok(error / width / height / 3 < 3, `mean error ${error / width / height / 3} at ${edge}`);
  }
});

scenario("images: noise is brought under the base64 cap", async ({ tool, file }) => {
  const bytes = png(images.noise(1200, 1200));
  assert.ok(bytes.length > 4 * 2 ** 20);
  const result = await tool().read({ file_path: file("a.png", bytes) });
  assert.ok(result.base64.length <= 5_000_000);
  assert.equal(look(result).width, 1200);
});

scenario("images: all eight orientations come out upright, and regions follow", async ({ tool, file }) => {
  const upright = ["RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB"];
  const colours = { R: RED, G: GREEN, B: BLUE, W: WHITE };
  for (const [index, order] of upright.entries()) {
    const file_path = file("a.jpg", images.withOrientation(jpeg(quadrants(96, 64)), index + 1));
    const result = await tool().read({ file_path });
    assert.equal(result.dimensions.originalWidth, index < 4 ? 96 : 64);
    assertQuadrants(result, [...order].map((letter) => colours[letter]));
    const region = { x: 0.55, y: 0, width: 0.9, height: 0.45 };
    assertQuadrants(await tool({ extended: true }).read({ file_path, region }), Array(4).fill(colours[order[1]]));
  }
});

scenario("images: transparency gets a ground that contrasts", async ({ tool, file }) => {
  async function groundUnder(...inks) {
    const lines = paint(64, 64, (x) => x % 8 === 4 ? [...inks[(x >> 3) % inks.length], 255] : [9, 9, 9, 0]);
    const result = await tool().read({ file_path: file("a.png", png(lines)) });
    assertColour(look(result).pixel(4, 4), inks[0], 0);
    assert.match(result.notice, /Transparent/);
    return look(result).pixel(0, 0)[0];
  }
  assert.deepEqual(
    [await groundUnder(BLACK), await groundUnder(WHITE), await groundUnder(BLACK, WHITE)],
    [255, 32, 144],
  );
  const tinted = await tool().read({ file_path: file("a.webp", images.webp(8, 8, [0, 0, 0, 128])) });
  assertColour(look(tinted).at(0.5, 0.5), [127, 127, 127], 1);
});

scenario("images: a shaded icon keeps its exact colours, and a larger one becomes JPEG", async ({ tool, file }) => {
  const colourAt = (x, y) => x + y ? [x, y, 255 - x] : [0, 0, 0, 0];
  const read = (edge) => tool().read({ file_path: file("a.png", png(paint(edge, edge, colourAt))) });
  const { pixel } = look(await read(128));
  for (let x = 1; x < 128; x++) assert.deepEqual(pixel(x, 127 - x), colourAt(x, 127 - x));
  assert.equal((await read(129)).mediaType, "image/jpeg");
});

scenario("images: an animation gives its first frame, as a still", async ({ tool, file }) => {
  const gif = await tool().read({ file_path: file("a.gif", images.animatedGif(40, 20)) });
  assertQuadrants(gif, [RED, RED, RED, RED]);
  const webp = await tool().read({ file_path: file("a.webp", images.animatedWebp(40, 20)) });
  assertQuadrants(webp, [WHITE, RED, WHITE, RED]);
  for (const { notice } of [gif, webp]) assert.match(notice, /first frame/);
});

scenario("images: a tall screenshot says that it is too small, and how to zoom", async ({ tool, file }) => {
  const file_path = file("a.png", png(paint(117, 20_000, (_, y) => y % 4 ? WHITE : BLACK)));
  assert.match((await tool({ extended: false }).read({ file_path })).notice, /too small to read\. It fills/);
  const reader = tool({ extended: true });
  const { notice } = await reader.read({ file_path });
  const zoomed = await reader.read({ file_path, region: JSON.parse(/\{.*\}/.exec(notice)[0]) });
  assert.ok(zoomed.dimensions.width >= 0.75 * 117);
  assertColour(look(zoomed).at(0.5, 0), BLACK, 90);
});

scenario("images: the region that a notice names lies in the part that is shown", async ({ tool, file }) => {
  const file_path = file("a.png", png(quadrants(128, 1200)));
  const reader = tool({ limits: { maxImageEdge: 200 } });
  const { notice } = await reader.read({ file_path, region: { x: 0, y: 0.5, width: 1, height: 0.5 } });
  assert.match(notice, /too small to read. To zoom in, pass region \{"x":0,"y":0.5,"width":1,"height":0.167\}/);
});

scenario("images: a tiny one is enlarged, and keeps its exact colours", async ({ tool, file }) => {
  const result = await tool().read({ file_path: file("a.png", png(quadrants(10, 6))) });
  assert.deepEqual(result.dimensions, { originalWidth: 10, originalHeight: 6, width: 60, height: 36 });
  assert.deepEqual(paint(60, 36, look(result).pixel), quadrants(60, 36));
  assert.match(result.notice, /^Scaled by 6, from 10x6 to 60x36/);
});

scenario("images: a strip gets a margin, up to 32 pixels or a ratio of 200", async ({ tool, file }) => {
  const file_path = file("a.png", png(paint(3, 8000, () => RED)));
  for (const [maxImageEdge, width] of [[2000, 32], [8000, 40]]) {
    const result = await tool({ limits: { maxImageEdge } }).read({ file_path });
    const picture = look(result);
    assert.deepEqual([picture.width, picture.height], [width, maxImageEdge]);
    assert.deepEqual([picture.at(0, 0.5), picture.at(0.5, 0.5)], [RED, WHITE]);
    assert.match(result.notice, /the rest is a margin/);
  }
});

scenario("images: a zoom is enlarged", async ({ tool, file }) => {
  const region = { x: 0.25, y: 0.25, width: 0.5, height: 0.5 };
  const result = await tool().read({ file_path: file("a.png", png(quadrants(400, 200))), region });
  assert.deepEqual([result.dimensions.width, result.dimensions.height], [800, 400]);
  assertQuadrants(result);
});

scenario("images: a large file is encoded again only if that makes it much smaller", async ({ tool, file }) => {
  const { data } = images.noise(600, 400);
  const photo = paint(600, 400, (x, y) => [x / 3, y / 2, 99].map((level) => level + data[(y * 600 + x) * 4] / 32));
  for (const loose of [png(photo), jpeg(photo, 100)]) {
    const { base64, dimensions } = await tool().read({ file_path: file("a", loose) });
    assert.ok(base64.length < loose.length / 2 && dimensions.width === 600);
  }
  const dense = jpeg(images.noise(600, 400), 50);
  assert.ok(dense.length > 100_000);
  assert.equal((await tool().read({ file_path: file("a", dense) })).base64, dense.toString("base64"));
});

scenario("images: damage is an error, and so is a codec that will not load", async ({ tool, file }) => {
  const image = images.noise(200, 200);
  for (
    const bytes of [png(image), jpeg(image), images.animatedGif(200, 200).subarray(0, 200), images.webp(9, 9, RED)]
  ) {
    await fails(tool().read({ file_path: file("a", bytes.subarray(0, bytes.length >> 1)) }), "invalid_image");
  }
  const formats = swapping("resample", () => Promise.reject(new Error("gone")));
  // A worker keeps the modules that it has been given.
  await tool().close();
  await fails(tool({ formats }).read({ file_path: file("a.png", png(quadrants(8001, 1))) }), "io_error", /gone/);
});

scenario("images: a bug in our decoding is not blamed on the file", async ({ tool, file, api }) => {
  // The wrong kernel lacks the functions that the PNG decoder calls.
  const formats = swapping("pixels", () => api.wasm.module("lines"));
  const file_path = file("a.png", png(quadrants(64, 48)));
  await tool().close();
  const { cause } = await fails(tool({ formats }).read({ file_path }), "io_error", /not a function/);
  assert.equal(cause.name, "TypeError");
  assertQuadrants(await tool().read({ file_path }));
});

scenario("images: a JPEG with padding between segments, or with no end marker, is shown", async ({ tool, file }) => {
  const sound = jpeg(quadrants(64, 48));
  for (const flawed of [images.spliced(sound, 20, Buffer.alloc(2)), sound.subarray(0, -2)]) {
    assert.equal((await tool().read({ file_path: file("a.jpg", flawed) })).base64, sound.toString("base64"));
  }
});

scenario("images: a JPEG with a segment that not every decoder knows is encoded again", async ({ tool, file }) => {
  const rare = images.spliced(jpeg(quadrants(64, 48)), 20, images.jpegSegment(0xcc, Buffer.from([0, 16])));
  assertQuadrants(await tool().read({ file_path: file("a.jpg", rare) }));
});

scenario("images: a JPEG in a coding that is not read is not called damaged", async ({ tool, file }) => {
  const arithmetic = jpeg(quadrants(64, 48));
  arithmetic[arithmetic.indexOf(Buffer.from([0xff, 0xc0])) + 1] = 0xc9;
  await fails(tool().read({ file_path: file("a.jpg", arithmetic) }), "invalid_image", /^The JPEG is .*arithmetic/);
});

scenario("images: padding does not hide that a JPEG is cut short", async ({ tool, file }) => {
  const padded = images.spliced(jpeg(images.noise(64, 48)), 20, Buffer.alloc(2));
  await fails(tool().read({ file_path: file("a.jpg", padded.subarray(0, -200)) }), "invalid_image");
});

scenario("images: limits hold from the header alone, just over and not just under", async ({ tool, file }) => {
  const huge = png(quadrants(2, 2));
  [16, 20].forEach((at) => huge.writeUInt32BE(60_000, at));
  await fails(tool().read({ file_path: file("a.png", huge) }), "file_too_large", /60000x60000.*megapixels/);

  const bytes = png(quadrants(100, 100));
  const file_path = file("b.png", bytes);
  for (
    const [name, value] of Object.entries({
      maxImagePixels: 10_000,
      maxDecodeBytes: 5_200,
      maxImageBytes: bytes.length,
    })
  ) {
    assert.equal((await tool({ limits: { [name]: value } }).read({ file_path })).type, "image");
    await fails(tool({ limits: { [name]: value - 1 } }).read({ file_path }), "file_too_large", /limit/);
  }
});

scenario("images: a model without them gets a description", async ({ tool, file }) => {
  const reader = tool({ model: { images: false } });
  const { content } = await reader.call({
    file_path: file("a.jpg", images.withOrientation(jpeg(quadrants(96, 64)), 6)),
  });
  assert.equal(content.length, 1);
  assert.match(textOf(content), /JPEG image of 64x96 pixels/);
  assert.equal((await reader.read({ file_path: file("a.svg", images.svg("")) })).type, "text");
});
