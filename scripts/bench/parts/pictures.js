// Photographs beside heic-convert and sharp, the resampler beside @jsquash/resize, and our deflate beside node:zlib.
// As a script, it measures one side.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { deflateSync, inflateSync } from "node:zlib";
import { installed } from "../../tools.js";
import { ask, RUNTIMES } from "../processes.js";
import { figure, printTable, timed, warmMedian } from "../timing.js";

const peer = createRequire(new URL("../peers/package.json", import.meta.url));
const runtime = globalThis.Deno ? "deno" : globalThis.Bun ? "bun" : "node";
const EDGE = 2000;
const [FROM, TO] = [{ width: 2880, height: 1800 }, { width: EDGE, height: 1250 }];
const [CATMULL_ROM, QUALITY] = [1, 82];

/** Work that takes seconds is run twice, and the second run counts. */
const secondRun = async (work) => (await work(), timed(work));
const stripes = () => new Uint8Array(FROM.width * FROM.height * 4).map((_, at) => at % 4 === 3 ? 255 : at % 251);

const source = (name) => import(`#src/${name}`);

async function screenshot(path) {
  const [{ wasm }, { encodePng }] = await Promise.all([`runtimes/${runtime}`, "pictures/png_encoder"].map(source));
  const kernel = new WebAssembly.Instance(await wasm.module("pixels")).exports;
  const pixels = await createRequire(installed("index.js"))("sharp")(path).resize(TO).ensureAlpha().raw().toBuffer();
  return { encode: () => encodePng(kernel, { pixels, ...TO }) };
}

const SIDES = {
  async ours(path) {
    const tool = (await import(`#src/runtimes/${runtime}`)).createReadTool();
    return (path.endsWith(".heic") ? secondRun : warmMedian)(() => tool.read({ file_path: path }));
  },

  sharp(path) {
    const sharp = createRequire(installed("index.js"))("sharp");
    sharp.cache(false);
    const fitted = () => sharp(fs.readFileSync(path)).rotate().resize(EDGE, EDGE, { fit: "inside" });
    return warmMedian(async () => (await fitted().jpeg({ quality: QUALITY }).toBuffer()).toString("base64"));
  },

  "heic-convert": (path) =>
    secondRun(() => peer("heic-convert")({ buffer: fs.readFileSync(path), format: "JPEG", quality: QUALITY / 100 })),

  async resampler() {
    const [{ wasm }, { createResampler }, filters] = await Promise.all(
      [`runtimes/${runtime}`, "pictures/resample", "pictures/filters"].map(source),
    );
    const kernel = new WebAssembly.Instance(await wasm.module("resample")).exports;
    const [pixels, stride] = [stripes(), FROM.width * 4];
    const plan = { crop: { left: 0, top: 0, ...FROM }, target: TO, filter: filters.CATMULL_ROM };
    return warmMedian(() => {
      const { push, finish } = createResampler(kernel, FROM, plan);
      for (let at = 0; at < pixels.length; at += stride) push(pixels.subarray(at, at + stride));
      finish();
    });
  },

  async "our PNG encoder"(path) {
    const { encode } = await screenshot(path);
    return warmMedian(encode);
  },

  /** It is given the scanlines, which ours has to make. */
  async "node:zlib"(path) {
    const [{ concat }, { pngChunks }] = await Promise.all(["base/bytes", "formats/image/containers"].map(source));
    const png = (await screenshot(path)).encode();
    const scanlines = inflateSync(
      concat([...pngChunks(png)].flatMap(({ type, data }) => type === "IDAT" ? [data] : [])),
    );
    return warmMedian(() => deflateSync(scanlines, { level: 1 }));
  },

  async "@jsquash/resize"() {
    const { initSync, resize } = await import("@jsquash/resize/lib/resize/pkg/squoosh_resize.js");
    initSync(fs.readFileSync(peer.resolve("@jsquash/resize/lib/resize/pkg/squoosh_resize_bg.wasm")));
    const pixels = stripes();
    return warmMedian(() => resize(pixels, FROM.width, FROM.height, TO.width, TO.height, CATMULL_ROM, true, false));
  },
};

export async function run() {
  const { input, photo } = await import("../inputs.js");
  const original = await input("12mp.jpg");
  // No package here can write HEIC, so ImageMagick does, at about a phone's size.
  const heic = await input(
    "12mp.heic",
    (path) => void execFileSync("convert", [original, "-quality", "35", `heic:${path}`]),
  );
  const rows = [
    ["12 MP HEIC", heic, "ours", "heic-convert", 1],
    ["12 MP WebP", await input("12mp.webp"), "ours", "sharp", 1],
    ["8 MP JPEG", await input("8mp.jpg", () => photo(3264, 2448)), "ours", "sharp", 1.3],
    ["resampling 5 MP", "", "resampler", "@jsquash/resize", 1],
    ["compressing a screenshot", await input("retina.png"), "our PNG encoder", "node:zlib"],
  ].flatMap(([work, path, us, them, floor]) =>
    Object.keys(RUNTIMES).map((runtime) => {
      const [ours, theirs] = [us, them].map((side) => ask(runtime, "parts/pictures.js", side, path));
      const ratio = theirs / ours;
      return [
        work,
        runtime,
        figure(ours),
        them,
        figure(theirs),
        figure(ratio),
        floor ? `${floor} ×${ratio < floor ? " SHORT" : ""}` : "",
      ];
    })
  );
  printTable(
    "Pictures to 2,000 pixels, warm (ms)",
    ["work", "runtime", "ours", "peer", "theirs", "ratio", "floor"],
    rows,
  );
}

const [, script, side, path] = process.argv;
if (script === import.meta.filename) console.log(JSON.stringify(await SIDES[side](path)));
