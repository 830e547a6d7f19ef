// Mixed reads, 64 at a time, with aborts and files changing underneath: soak.js FOLDER READS.
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { gzipSync } from "node:zlib";
import { samples as SAMPLES } from "../../tests/samples/all.js";
import { jpeg, noise, png, quadrants } from "../../tests/support/images.js";
import { api } from "../../tests/support/local.js";
import { code, notebook, plot, stream } from "../../tests/support/notebooks.js";
import { numberedPages, pdf } from "../../tests/support/pdf.js";
import { numbers, seeded } from "../../tests/support/suite.js";
import { zip } from "../../tests/support/zip.js";

const folder = fs.mkdtempSync(join(process.argv[2], "soak-"));
const reads = Number(process.argv[3]);
const random = seeded(1);
const CONTENTS = {
  log: numbers(60_000),
  short: numbers(40),
  wide: new Uint8Array([0xff, 0xfe, ...[...numbers(3000)].flatMap((character) => [character.charCodeAt(0), 0])]),
  "a.ipynb": notebook([code("a", stream(numbers(9000))), code("b", plot(png(quadrants(9, 9))))]),
  "a.png": png(quadrants(300, 200)),
  "a.jpg": jpeg(noise(300, 200)),
  "a.pdf": pdf(numberedPages(3)),
};
for (const { name, content } of SAMPLES) CONTENTS[`sample-${name}`] = await content();
// Past 1 MiB a member is streamed, so these leave live decompressors behind their cursors.
CONTENTS["log.gz"] = gzipSync(numbers(150_000));
CONTENTS["nested.zip"] = zip({ "in.zip": zip({ "log.gz": CONTENTS["log.gz"] }) });
const PARTS = { "nested.zip": "in.zip/log.gz" };
const ARGUMENTS = [
  {},
  {},
  {},
  { limit: 1 },
  { limit: 1 },
  { tail: 3 },
  { find: "1$" },
  { view: "outline" },
  { view: "raw" },
];
const MIX = [...Object.keys(CONTENTS), "log", "log", "log", "short", "short", "wide", "missing", "nested.zip"];
for (const [name, content] of Object.entries(CONTENTS)) fs.writeFileSync(join(folder, name), content);

function meddle(name) {
  const [path, content] = [join(folder, name), CONTENTS[name]];
  if (!content) return;
  if (random(2)) fs.rmSync(path);
  fs.writeFileSync(path, random(4) ? content : content.slice(0, random(content.length)));
}

const inner = api.memoryStore({ maxBytes: 2 ** 20 });
const keys = new Set();
const store = { ...inner, set: (key, value, options) => (keys.add(key), inner.set(key, value, options)) };
const tool = api.createReadTool({ store, permissions: { allow: [folder] }, limits: { maxImageEdge: 200 } });
const outcomes = {};
const samples = [];
let started = 0;

async function sample() {
  for (const key of [...keys]) if (!await inner.get(key)) keys.delete(key);
  samples.push({
    rss: Math.round(process.memoryUsage().rss / 2 ** 20),
    descriptors: fs.readdirSync("/dev/fd").length,
    records: keys.size,
  });
}

async function lane(until) {
  let cursor;
  for (; started < until; started++) {
    const name = MIX[random(MIX.length)];
    if (random(50) === 0) meddle(name);
    const input = {
      file_path: cursor ?? join(folder, name),
      offset: random(2) * random(50_000) * (name === "log"),
      pages: name === "a.pdf" ? "2" : undefined,
      ...!cursor && { part: PARTS[name], ...ARGUMENTS[random(ARGUMENTS.length)] },
    };
    const signal = random(10) ? undefined : AbortSignal.timeout(random(3));
    if (random(40) === 0) await tool.many.call({ files: [input, { file_path: join(folder, "log") }] }, { signal });
    const result = await tool.read(input, { conversation: `c${started >> 10}`, signal }).catch((error) => error);
    if (
      result instanceof Error && (!(result instanceof api.ReadError) || ["io_error", "timeout"].includes(result.code))
    ) throw result;
    // Whatever version of a file was read, each whole line must bear its own number.
    const wrong = result.type === "text" &&
      result.content.split("\n").slice(0, -1).find((row) => !/^ *(\d+)\tline \1$/.test(row));
    if (wrong && /\/(log|wide|short)$/.test(result.filePath)) throw new Error(`Wrong line: ${wrong}`);
    outcomes[result.type ?? result.code] = (outcomes[result.type ?? result.code] ?? 0) + 1;
    cursor = random(2) ? result.cursor : undefined;
  }
}

for (let fifth = 1; fifth <= 5; fifth++) {
  await Promise.all(Array.from({ length: 64 }, () => lane(reads * fifth / 5)));
  await sample();
}
fs.rmSync(folder, { recursive: true });
console.log(JSON.stringify({ outcomes, samples }));
