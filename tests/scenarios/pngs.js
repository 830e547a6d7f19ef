// The PNGs that are streamed, and what the resampler makes of their rows.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { runs, seed } from "../support/fuzz.js";
import { assertColour, assertQuadrants, look, noise, paint, quadrants } from "../support/images.js";
import { pngFile, scanlines } from "../support/png.js";
import { fails, scenario, seeded } from "../support/suite.js";

const encoded = (image, filterOf = () => 4) => pngFile(image, deflateSync(scanlines(image, filterOf)));

/** The image as it comes out. Without its last chunk the file cannot be sent as it is, and a small one is enlarged. */
async function shownPixels({ tool, file }, bytes, { width, height }) {
  const picture = look(
    await tool({ limits: { maxImageEdge: 3000 } }).read({ file_path: file("a", bytes.subarray(0, -12)) }),
  );
  return paint(width, height, (x, y) => picture.at((x + 0.5) / width, (y + 0.5) / height));
}

/** Flat areas, stripes and specks, in colours too far apart to be taken for a photograph's. */
function screenshot(width, height, random) {
  const colours = Array.from({ length: 6 }, () => [0, 0, 0].map(() => random(16) * 17));
  const [wide, tall, specks] = [1 + random(40), 1 + random(9), 1 + random(60)];
  return paint(width, height, (x, y) => colours[random(specks) ? (x / wide ^ y / tall) % 6 : random(6)]);
}

scenario("property: PNG, every mix of filters gives the exact pixels", async (world) => {
  const random = seeded(seed);
  for (let run = 0; run < runs(60); run++) {
    const [width, height] = [1 + random(90), 2 + random(24)];
    const image = { ...screenshot(width, height, random), channels: 3 + random(2) };
    const stream = deflateSync(scanlines(image, () => run % 2 ? random(5) : run % 5));
    const shown = await shownPixels(world, pngFile(image, stream, 1 + random(300)), image);
    assert.deepEqual(shown.data, image.data, `run ${run}`);
  }
});

scenario("property: PNG, palettes and greys of every depth give the exact pixels", async (world) => {
  const random = seeded(seed);
  for (let run = 0; run < runs(40); run++) {
    const [width, height, bits] = [1 + random(90), 2 + random(9), 1 << random(4)];
    const palette = run % 2 && Array.from({ length: 1 << bits }, () => [0, 0, 0].map(() => random(16) * 17));
    const packed = screenshot(Math.ceil(width * bits / 8), height, random);
    const stream = deflateSync(scanlines({ ...packed, channels: 1 }, () => random(5)));
    const form = { width, height, channels: 1, bits, palette };
    const shown = await shownPixels(world, pngFile(form, stream), form);
    const expected = (x, y) => {
      const byte = packed.data[(y * packed.width + (x * bits >> 3)) * 4].toString(2).padStart(8, "0");
      const index = parseInt(byte.slice(x * bits % 8).slice(0, bits), 2);
      return palette ? palette[index] : Array(3).fill(index * 255 / (2 ** bits - 1));
    };
    assert.deepEqual(shown, paint(width, height, expected), `run ${run}`);
  }
});

scenario("png: rows may straddle the inflater's chunks", async (world) => {
  const image = { ...screenshot(701, 600, seeded(3)), channels: 3 };
  const shown = await shownPixels(world, encoded(image, (y) => y % 5), image);
  assert.ok(Buffer.from(shown.data).equals(image.data));
});

scenario("property: PNG, a flat colour stays exact at any scale", async ({ tool, file }) => {
  const random = seeded(seed);
  for (let run = 0; run < runs(30); run++) {
    const [width, height, colour] = [2 + random(400), 1 + random(200), [random(256), 255, 0]];
    const file_path = file(
      "a.png",
      encoded({ ...paint(width, height, () => colour), channels: 3 + random(2) }, () => 0),
    );
    const result = await tool({ limits: { maxImageEdge: 1 + random(width - 1) } }).read({ file_path });
    const { pixel } = look(result);
    const [across, down] = / to (\d+)x(\d+)/.exec(result.notice).slice(1).map((side) => [0, side >> 1, side - 1]);
    for (const x of across) for (const y of down) assertColour(pixel(x, y), colour, 0);
  }
});

scenario("png: a flawed stream is mended if its pixels are whole, and else is an error", async ({ tool, file }) => {
  const image = { ...quadrants(40, 40), channels: 3 };
  const lines = scanlines(image, () => 1);
  const stream = deflateSync(lines);
  const mendable = {
    "a wrong checksum": Buffer.concat([stream.subarray(0, -4), Buffer.alloc(4)]),
    "no checksum": stream.subarray(0, -4),
    "too much data": deflateSync(Buffer.concat([lines, Buffer.alloc(3_000_000)])),
  };
  for (const [flaw, data] of Object.entries(mendable)) {
    const bytes = pngFile(image, data);
    const result = await tool().read({ file_path: file("a.png", bytes) });
    assert.notEqual(result.base64, bytes.toString("base64"), flaw);
    assertQuadrants(result);
  }
  const broken = [stream.subarray(0, 30), deflateSync(lines.subarray(0, -1)), deflateSync(lines.fill(5, 121, 122))];
  for (const data of broken) {
    await fails(tool().read({ file_path: file("a.png", pngFile(image, data)) }), "invalid_image");
  }
});

scenario("fuzz: PNG streams damaged under sound checksums", async ({ tool, file }) => {
  const random = seeded(seed);
  const image = { ...noise(37, 33), channels: 4 };
  const stream = deflateSync(scanlines(image, (y) => y % 5));
  for (let run = 0; run < runs(40); run++) {
    const copy = Buffer.from(stream);
    copy[random(random(2) ? 60 : copy.length)] ^= 1 << random(8);
    const limits = { maxImageEdge: 18 + random(20) };
    const outcome = await tool({ limits }).read({ file_path: file("a.png", pngFile(image, copy)) }).catch((e) => e);
    if (outcome instanceof Error) assert.equal(outcome.code, "invalid_image", outcome.stack);
    else assert.equal(look(outcome).width, limits.maxImageEdge);
  }
});
