// Time, size and memory inside workerd. Memory is read from /proc, so it needs Linux.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { basename, join, resolve } from "node:path";
import process from "node:process";
import { gzipSync } from "node:zlib";
import { GIGABYTE, staticServer } from "../../tests/support/http_files.js";
import { api, root, withServer } from "../../tests/support/local.js";
import { withWorker } from "../../tests/system/miniflare.js";
import { bundle } from "../../tests/system/tools.js";
import { FOLDER } from "./inputs.js";
import { figure, median, printTable, timed, warmMedian } from "./timing.js";

async function bundled(name, entry) {
  const dir = join(FOLDER, name);
  fs.rmSync(dir, { recursive: true, force: true });
  await bundle(entry, dir, { minify: true });
  return dir;
}

let full, empty;
const fullBundle = () => full ??= bundled("full", join(import.meta.dirname, "edge_worker.js"));

const emptyBundle = () => empty ??= bundled("empty", join(import.meta.dirname, "empty_worker.js"));

async function withFile({ file, range, fresh }, use) {
  return withWorker(await fullBundle(), {}, async (worker) => {
    const send = async (method, body) => {
      const response = await worker.dispatchFetch(`http://localhost/${basename(file)}`, { method, body });
      const text = await response.text();
      if (!response.ok) throw new Error(text);
      return text;
    };
    await send("PUT", fs.readFileSync(file));
    return use((count) =>
      send("POST", JSON.stringify({ input: { file_path: `/${basename(file)}`, ...range }, count, fresh }))
    );
  });
}

/** Timed from outside, many reads to a request, less the time of a request with none. */
export function inWorkerd(row) {
  return withFile(row, async (read) => {
    if (await read(1) === "file_too_large") return undefined;
    const count = Math.ceil(200 / await timed(() => read(1)));
    return (await warmMedian(() => read(count)) - await warmMedian(() => read(0))) / count;
  });
}

function workerdMegabytes() {
  const [pid] = execFileSync("pgrep", ["-n", "-P", String(process.pid), "workerd"], { encoding: "utf8" }).split("\n");
  return /RssAnon:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
}

/** A first read's outcome and time, and the peak of its memory over an empty worker's. */
export async function oneEdgeRead(file, range) {
  const idle = await withWorker(
    await emptyBundle(),
    {},
    async (worker) => {
      await worker.dispatchFetch("http://localhost/");
      return workerdMegabytes();
    },
  );
  return withFile({ file: resolve(FOLDER, file), range }, async (read) => {
    let peak = 0;
    let reading = true;
    const start = performance.now();
    const done = read(1).finally(() => reading = false);
    while (reading) {
      await new Promise((resolve) => setTimeout(resolve, 1, peak = Math.max(peak, workerdMegabytes())));
    }
    return { outcome: await done, ms: performance.now() - start, peak: peak - idle };
  });
}

const peakOf = async (file, range) => `${figure((await oneEdgeRead(file, range)).peak)} MB`;

async function startUp(dir) {
  const runs = [];
  while (runs.length < 5) runs.push(await timed(() => withWorker(dir, {}, () => {})));
  return median(runs);
}

function remotePage() {
  const { handler, write, log } = staticServer();
  write("/big", GIGABYTE);
  return withServer(handler, async (url) => {
    const tool = api.createReadTool({ fileSystem: api.httpFiles(`${url}/base`) });
    const rows = [];
    for (let file_path = "/big"; rows.length < 3; log.length = 0) {
      file_path = (await tool.read({ file_path })).cursor;
      rows.push(`${figure(log.reduce((sum, { bytes }) => sum + bytes, 0) / 1000)} KB in ${log.length}`);
    }
    return rows.join(", ");
  });
}

export async function edge() {
  const bundles = {
    full: await fullBundle(),
    "text-only": await bundled("text", join(root, "tests/system/fixtures/text_worker.js")),
  };
  const baseline = await startUp(await emptyBundle());
  const rows = [];
  for (const [name, dir] of Object.entries(bundles)) {
    const files = fs.readdirSync(dir).map((file) => fs.readFileSync(join(dir, file)));
    const size = (measure) => `${figure(files.reduce((sum, bytes) => sum + measure(bytes).length, 0) / 1e6)} MB`;
    rows.push([`${name} bundle`, `${size((bytes) => bytes)}, ${size(gzipSync)} gzipped`]);
    rows.push([`${name} start-up, over an empty worker's`, `${figure(await startUp(dir) - baseline)} ms`]);
  }
  rows.push(["peak memory, 12 MP photo", await peakOf("12mp.jpg")]);
  rows.push(["peak memory, retina screenshot", await peakOf("retina.png")]);
  rows.push(["peak memory, 20 PDF pages", await peakOf("paper.pdf", { pages: "1-20" })]);
  rows.push(["bytes and requests for pages 1, 2 and 3 of a 1 GB remote file", await remotePage()]);
  printTable("Edge", ["measure", "result"], rows);
}
