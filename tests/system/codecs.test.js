// Kinds of image that need a full encoder to make, checked against native libvips.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import { initSync, resize } from "@jsquash/resize/lib/resize/pkg/squoosh_resize.js";
import sharp from "sharp";
import { look, paint, png } from "../support/images.js";
import { diskTest } from "../support/local.js";
import { fails } from "../support/suite.js";

const { data, width, height } = paint(
  640,
  400,
  (x, y) => x % 160 < 40 ? [20, 20, 200] : [x / 3, y / 2, 128 + 90 * Math.sin(x / 40)],
);
const source = () => sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();

const KINDS = {
  "progressive JPEG": () => source().jpeg({ progressive: true }),
  "4:4:4 JPEG": () => source().jpeg({ chromaSubsampling: "4:4:4" }),
  "grey JPEG": () => source().toColourspace("b-w").jpeg(),
  "16-bit PNG": () => source().toColourspace("rgb16").png(),
  "interlaced palette PNG": () => source().png({ palette: true, progressive: true }),
  "palette PNG with alpha": () => source().ensureAlpha(0.5).png({ palette: true }),
  "PNG with adaptive filters": () => source().png({ adaptiveFiltering: true }),
  "grey PNG with alpha": () => source().ensureAlpha(0.5).toColourspace("b-w").png(),
  "turned PNG": () => source().withMetadata({ orientation: 6 }).png(),
  "interlaced GIF": () => source().gif({ progressive: true }),
  "lossy WebP with alpha": () => source().ensureAlpha(0.5).webp(),
  "lossless WebP": () => source().webp({ lossless: true }),
  "Display P3 JPEG": () => source().withIccProfile("p3").jpeg(),
  "CMYK JPEG": () => source().withIccProfile("cmyk").jpeg(),
  "CMYK TIFF": () => source().withIccProfile("cmyk").tiff({ compression: "lzw" }),
  "tiled JPEG TIFF": () => source().tiff({ tile: true }),
  "16-bit BigTIFF": () => source().toColourspace("rgb16").tiff({ compression: "deflate", bigtiff: true }),
  "Display P3 AVIF": () => source().withIccProfile("p3").avif({ effort: 0, quality: 80 }),
  "lossy WebP": () => source().webp(),
  "turned WebP": () => source().withMetadata({ orientation: 7 }).webp(),
};

async function meanError(result, reference) {
  const { width, height } = result.dimensions;
  const pixels = (image) => image.removeAlpha().toColourspace("srgb").raw().toBuffer();
  const ours = await pixels(sharp(Buffer.from(result.base64, "base64"), { failOn: "warning" }));
  const theirs = await pixels(reference.resize(width, height, { fit: "fill" }));
  assert.equal(ours.length, theirs.length);
  return ours.reduce((sum, value, index) => sum + Math.abs(value - theirs[index]), 0) / ours.length;
}

for (const [name, make] of Object.entries(KINDS)) {
  diskTest(`a ${name} matches libvips, whole and resized`, async ({ file, tool }) => {
    const bytes = await make().toBuffer();
    for (const maxImageEdge of [640, 401, 150]) {
      const result = await tool({ limits: { maxImageEdge } }).read({ file_path: file("a", bytes) });
      const error = await meanError(result, sharp(bytes).autoOrient().flatten({ background: "white" }));
      assert.ok(error < 6, `mean error ${error} at ${maxImageEdge}`);
    }
  });
}

diskTest("a TIFF with damage inside its pixel data is an error", async ({ file, tool }) => {
  const bytes = await source().tiff({ compression: "deflate" }).toBuffer();
  await fails(tool().read({ file_path: file("a.tif", bytes.fill(0xff, 200, 400)) }), "invalid_image");
});

diskTest("the resampler matches @jsquash/resize", async ({ file, tool }) => {
  initSync(fs.readFileSync(new URL(import.meta.resolve("@jsquash/resize/lib/resize/pkg/squoosh_resize_bg.wasm"))));
  const CATMULL_ROM = 1;
  // It is small enough to come out as an exact PNG, and has hard edges, where filters differ most.
  const image = paint(150, 120, (x, y) => [x % 7 < 3 ? 40 : 210, y % 5 < 2 ? 60 : 190, (x + y) % 200]);
  const file_path = file("a.png", png(image));
  for (const maxImageEdge of [101, 120, 135]) {
    const { width, height, pixel } = look(await tool({ limits: { maxImageEdge } }).read({ file_path }));
    const theirs = resize(image.data, image.width, image.height, width, height, CATMULL_ROM, false, false);
    const worst = paint(width, height, pixel).data.reduce(
      (most, value, at) => Math.max(most, Math.abs(value - theirs[at])),
      0,
    );
    assert.ok(worst <= 3, `off by ${worst} at ${maxImageEdge}`);
  }
});
