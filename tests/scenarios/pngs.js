// The PNGs that are streamed, and what the resampler makes of their rows.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { runs, seed } from "../support/fuzz.js";
import { assertColour, assertQuadrants, look, noise, paint, quadrants } from "../support/images.js";
import { pngFile, scanlines } from "../support/png.js";
import { fails, scenario, seeded } from "../support/suite.js";

const encoded = (image, filterOf = () => 4) => pngFile(image, deflateSync(scanlines(image, filterOf)));

/** Flat areas, stripes and specks, in colours too far apart to be taken for a photograph's. */
function screenshot(width, height, random) {
  const colours = Array.from({ length: 6 }, () => [0, 0, 0].map(() => random(16) * 17));
  const [wide, tall, specks] = [1 + random(40), 1 + random(9), 1 + random(60)];
  return paint(width, height, (x, y) => colours[random(specks) ? (x / wide ^ y / tall) % 6 : random(6)]);
}

scenario("property: PNG, every mix of filters gives the exact pixels", async ({ tool, file }) => {
  const random = seeded(seed);
  const reader = tool({ extended: true });
  for (let run = 0; run < runs(60); run++) {
    const [width, height] = [1 + random(90), 2 + random(24)];
    const image = { ...screenshot(width, height, random), channels: 3 + random(2) };
    const stream = deflateSync(scanlines(image, () => run % 2 ? random(5) : run % 5));
    const file_path = file(`${run % 100}.png`, pngFile(image, stream, 1 + random(300)));
    // Without its first row, the file cannot be sent as it is.
    const region = { x: 0, y: 1 / height, width: 1, height: 1 };
    const { pixel } = look(await reader.read({ file_path, region }));
    const shown = paint(width, height - 1, pixel).data;
    assert.deepEqual(shown, image.data.subarray(width * 4), `run ${run}`);
  }
});

scenario("property: PNG, palettes and greys of every depth give the exact pixels", async ({ tool, file }) => {
  const random = seeded(seed);
  const reader = tool({ extended: true });
  for (let run = 0; run < runs(40); run++) {
    const [width, height, bits] = [1 + random(90), 2 + random(9), 1 << random(4)];
    const palette = run % 2 && Array.from({ length: 1 << bits }, () => [0, 0, 0].map(() => random(16) * 17));
    const packed = screenshot(Math.ceil(width * bits / 8), height, random);
    const stream = deflateSync(scanlines({ ...packed, channels: 1 }, () => random(5)));
    const file_path = file(`${run % 100}.png`, pngFile({ width, height, channels: 1, bits, palette }, stream));
    const { pixel } = look(await reader.read({ file_path, region: { x: 0, y: 1 / height, width: 1, height: 1 } }));
    const expected = (x, y) => {
      const byte = packed.data[((y + 1) * packed.width + (x * bits >> 3)) * 4].toString(2).padStart(8, "0");
      const index = parseInt(byte.slice(x * bits % 8).slice(0, bits), 2);
      return palette ? palette[index] : Array(3).fill(index * 255 / (2 ** bits - 1));
    };
    assert.deepEqual(paint(width, height - 1, pixel), paint(width, height - 1, expected), `run ${run}`);
  }
});

scenario("png: rows may straddle the inflater's chunks", async ({ tool, file }) => {
  const image = { ...screenshot(701, 600, seeded(3)), channels: 3 };
  const file_path = file("a.png", encoded(image, (y) => y % 5));
  const region = { x: 0, y: 0.5, width: 1, height: 0.5 };
  const { pixel } = look(await tool({ extended: true }).read({ file_path, region }));
  assert.ok(Buffer.from(paint(701, 300, pixel).data).equals(image.data.subarray(701 * 300 * 4)));
});

scenario("property: PNG, a flat colour stays exact at any scale", async ({ tool, file }) => {
  const random = seeded(seed);
  for (let run = 0; run < runs(30); run++) {
    const [width, height, colour] = [2 + random(400), 1 + random(200), [random(256), 255, 0]];
    const file_path = file(
      "a.png",
      encoded({ ...paint(width, height, () => colour), channels: 3 + random(2) }, () => 0),
    );
    const picture = look(await tool({ limits: { maxImageEdge: 1 + random(width - 1) } }).read({ file_path }));
    for (const x of [0, 0.5, 0.9999]) for (const y of [0, 0.5, 0.9999]) assertColour(picture.at(x, y), colour, 0);
  }
});

scenario("png: a flawed stream is mended if its pixels are whole, and else is an error", async ({ tool, file }) => {
  const image = { ...quadrants(40, 30), channels: 3 };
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
  const image = { ...noise(23, 17), channels: 4 };
  const stream = deflateSync(scanlines(image, (y) => y % 5));
  for (let run = 0; run < runs(40); run++) {
    const copy = Buffer.from(stream);
    copy[random(random(2) ? 60 : copy.length)] ^= 1 << random(8);
    const limits = { maxImageEdge: 10 + random(20) };
    const outcome = await tool({ limits }).read({ file_path: file("a.png", pngFile(image, copy)) }).catch((e) => e);
    if (outcome instanceof Error) assert.equal(outcome.code, "invalid_image", outcome.stack);
    else assert.equal(look(outcome).width, Math.min(23, limits.maxImageEdge));
  }
});
