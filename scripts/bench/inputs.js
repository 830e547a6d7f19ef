// Generates the benchmark's files, once, from fixed seeds.
import { Buffer } from "node:buffer";
import fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { api } from "../../tests/support/local.js";
import { code, notebook, plot, stream } from "../../tests/support/notebooks.js";
import { lines, pdf } from "../../tests/support/pdf.js";
import { seeded } from "../../tests/support/suite.js";
import { installed } from "../tools.js";

export const sharp = createRequire(installed("index.js"))("sharp");
export const FOLDER = join(fs.realpathSync(tmpdir()), "theus-read-bench");

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const upTo = (bytes, text) => Buffer.from(text).subarray(0, bytes).toString().replace(/[^\n]*$/, "");

// Real code and real prose, from a pinned dependency.
const library = fs.readFileSync(installed("typescript5/lib/typescript.js"), "utf8");
export const source = library.slice(library.indexOf("function createScanner("));
const messages = (language) =>
  Object.values(
    JSON.parse(
      fs.readFileSync(installed(`typescript5/lib/${language}/diagnosticMessages.generated.json`)),
    ),
  );
const words = messages("de").join(" ").match(/[A-Za-z]{2,}/g);
export const prose = (count, skip) =>
  times(count, (row) => words.slice((skip * count + row) * 13 % 20_000).slice(0, 13).join(" "));

export function logText(count) {
  const random = seeded(1);
  return times(
    count,
    () =>
      `2027-01-02T10:${10 + random(50)}:${10 + random(50)}.${100 + random(900)}Z ${
        ["INFO", "WARN"][random(2)]
      } worker-${random(16)} ` +
      `request ${random(1e9)} GET /api/items/${random(1e6)} took ${random(900)} ms for ${
        words[random(999)].slice(0, 8)
      }\n`,
  ).join("");
}

export function repeated(path, block, bytes) {
  for (let size = 0; size < bytes; size += block.length) fs.appendFileSync(path, block);
}

/** Smooth colour under sensor-like grain, which compresses about as a phone's photograph does. */
export async function photo(width, height) {
  const random = seeded(2);
  const field = (scale, spread) => {
    const raw = { width: Math.ceil(width / scale), height: Math.ceil(height / scale), channels: 3 };
    const data = Buffer.alloc(raw.width * raw.height * 3);
    for (let at = 0; at < data.length; at += 3) data.fill(random(spread), at, at + 3);
    if (scale > 100) data.forEach((_, at) => data[at] = random(spread));
    return sharp(data, { raw, limitInputPixels: false }).resize(width, height).raw().toBuffer();
  };
  const [colour, detail, grain] = [await field(300, 170), await field(9, 60), await field(1.5, 22)];
  for (let at = 0; at < colour.length; at++) colour[at] = Math.min(255, colour[at] + detail[at] + grain[at]);
  return sharp(colour, { raw: { width, height, channels: 3 }, limitInputPixels: false }).jpeg({
    quality: 92,
    optimiseCoding: false,
  }).toBuffer();
}

function drawing(width, height, rows, size, [ground, ...inks]) {
  const texts = rows.map((row, index) =>
    `<text x="60" y="${(index + 2) * size * 1.35}" font-size="${size}" fill="${inks[index % inks.length]}">${
      row.replace(/[<&]/g, "+")
    }</text>`
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${ground}"/>${
    texts.join("")
  }</svg>`;
}

export const font = () => api.wasm.bytes("dejavu-fonts-ttf/ttf/DejaVuSans.ttf");

let started;
async function drawn(svg) {
  await (started ??= initWasm(api.wasm.module("@resvg/resvg-wasm/index_bg.wasm")));
  return sharp(new Resvg(svg, { font: { fontBuffers: [await font()] } }).render().asPng()).removeAlpha();
}

const editor = (width, height) =>
  drawing(width, height, prose(Math.floor(height / 38) - 2, 1), 28, ["#1e1e2e", "#cdd6f4", "#89b4fa", "#a6e3a1"]);

export async function bigNotebook(bytes) {
  const picture = await (await drawn(editor(640, 480))).png().toBuffer();
  const cells = times(
    20,
    (index) =>
      code(
        source.slice(index * 600).slice(0, 600).split(/(?<=\n)/),
        stream(logText(40).split(/(?<=\n)/)),
        ...index ? [] : [plot(picture)],
      ),
  );
  return notebook(times(Math.ceil(bytes / notebook(cells).length), () => cells).flat());
}

const MAKERS = {
  "11k.js": () => upTo(11_000, source),
  "45k.js": () => upTo(45_000, source),
  "crlf.js": () => upTo(45_000, source.slice(0, 50_000).replaceAll("\n", "\r\n")),
  "utf16.js": () => Buffer.from(`\ufeff${upTo(45_000, source)}`, "utf16le"),
  "cjk.txt": () => upTo(45_000, messages("zh-cn").join("\n")),
  "short.txt": () => times(20_000, (index) => `${index % 97}\n`).join(""),
  "min.js": () => source.slice(0, 500_000).replace(/\s+/g, " "),
  "10m.log": () => logText(100_000),
  "200m.log": (path) => repeated(path, Buffer.from(logText(100_000)), 200e6),
  "1g.log": (path) => repeated(path, Buffer.from(logText(100_000)), 2 ** 30),
  "50m-line.txt": (path) => repeated(path, Buffer.from(source.slice(0, 1e6).replace(/\s+/g, " ")), 50e6),
  "12mp.jpg": () => photo(4032, 3024),
  "small.jpg": () => photo(800, 600),
  "retina.png": async () => (await drawn(editor(2880, 1800))).png().toBuffer(),
  "retina-rgba.png": async () => sharp(await input("retina.png")).ensureAlpha().png().toBuffer(),
  "retina-palette.png": async () => sharp(await input("retina.png")).png({ palette: true }).toBuffer(),
  "small.png": async () => (await drawn(editor(1200, 800))).png().toBuffer(),
  "12mp.webp": async () => sharp(await input("12mp.jpg")).webp().toBuffer(),
  "small.webp": async () => sharp(await input("small.jpg")).webp().toBuffer(),
  "small.gif": async () => sharp(await input("small.png")).gif().toBuffer(),
  "drawing.svg": () => editor(1200, 800),
  "paper.pdf": async () => pdf(times(20, (page) => lines(prose(66, page), 9)), { font: await font() }),
  async "scan.pdf"() {
    const sheet = await drawn(drawing(2550, 3300, prose(66, 0), 34, ["#f4f0e6", "#222"]));
    const bytes = await sheet.blur(0.8).jpeg({ quality: 80 }).toBuffer();
    return pdf([{ photo: { width: 2550, height: 3300, bytes } }]);
  },
  "500m.pdf": () => pdf([lines(prose(60, 0), 9)], { padding: 500e6 }),
  "small.ipynb": () => bigNotebook(1),
  "50m.ipynb": () => bigNotebook(50e6),
  crowd(path) {
    fs.mkdirSync(path);
    for (let index = 0; index < 100_000; index++) fs.writeFileSync(join(path, `report-${index}.txt`), "");
  },
};

/** The path of an input, which `make` returns or writes if it is not there yet. */
export async function input(name, make = MAKERS[name]) {
  const [path, draft] = [join(FOLDER, name), join(FOLDER, "draft")];
  if (fs.existsSync(path)) return path;
  fs.mkdirSync(FOLDER, { recursive: true });
  fs.rmSync(draft, { recursive: true, force: true });
  const content = await make(draft);
  if (content) fs.writeFileSync(draft, content);
  fs.renameSync(draft, path);
  return path;
}

export async function allInputs() {
  for (const name of Object.keys(MAKERS)) await input(name);
  // The tool keeps no index of a file that changed in the last two seconds.
  await new Promise((resolve) => setTimeout(resolve, 2100));
}
