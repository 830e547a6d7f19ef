import { quadrants } from "../support/images.js";
import { avif, bmp, heic, ico, jxl, psd, tiff } from "../support/more_images.js";

const sample = (name, content, shows = "64x48") => ({
  format: "picture",
  name,
  content,
  input: { region: { x: 0, y: 0, width: 1, height: 0.5 } },
  shows,
});

export const samples = [
  sample("a.heic", heic),
  sample("a.avif", avif),
  sample("a.jxl", jxl),
  sample("a.bmp", bmp),
  sample("a.psd", psd),
  sample("a.ico", () => ico(quadrants(16, 16), quadrants(64, 48))),
  sample("a.tiff", () => tiff(quadrants(64, 48), quadrants(8, 8)), "page 1 of 2"),
];
