// Kinds of image that need a full encoder to make, checked against native libvips.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import sharp from "sharp";
import { paint } from "../support/images.js";
import { diskTest } from "../support/local.js";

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

diskTest("a CMYK JPEG comes out as RGB, close to its colours", async ({ file, tool }) => {
  const result = await tool().read({
    file_path: file("a.jpg", await source().toColourspace("cmyk").jpeg().toBuffer()),
  });
  assert.equal((await sharp(Buffer.from(result.base64, "base64")).metadata()).space, "srgb");
  const error = await meanError(result, source());
  assert.ok(error < 30, `mean error ${error}`);
});
