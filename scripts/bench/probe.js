// Measures memory, stalls and scaling for one probe, in a process of its own: probe.js NAME FOLDER.
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { api } from "../../tests/support/local.js";
import { figure, median, rss, timed, watching } from "./timing.js";

const [name, folder] = process.argv.slice(2);
const tool = api.createReadTool({ dedupe: false });
const read = (file, more) => tool.read({ file_path: join(folder, file), ...more });

async function walk(file) {
  const pages = [];
  await read("45k.js");
  const { grew } = await watching(async (look) => {
    for (let file_path = join(folder, file); file_path; look()) {
      pages.push(await timed(async () => file_path = (await tool.read({ file_path })).cursor));
    }
  });
  const fifth = Math.floor(pages.length / 5);
  const [early, late] = [pages.slice(0, fifth), pages.slice(-fifth)].map(median);
  return `${figure(early)} → ${figure(late)} ms, +${figure(grew)} MB`;
}

async function stallOf(file, more) {
  await read(file, { ...more, offset: 1 });
  return `${figure((await watching(() => read(file, more))).stall)} ms`;
}

/** Memory after each 500 runs. */
async function drift(work) {
  const sizes = [];
  for (let count = 1; count <= 2000; count++) {
    await work(count);
    if (count % 500 === 0) sizes.push(figure(rss()));
  }
  return `${sizes.join(", ")} MB`;
}

const PROBES = {
  "walk of 200 MB: early → late page, RSS": () => walk("200m.log"),
  "walk of a 50 MB line": () => walk("50m-line.txt"),
  "walk of a 50 MB notebook": () => walk("50m.ipynb"),
  "longest stall, scan of 1 GB": () => stallOf("1g.log", { offset: 1e7 }),
  "longest stall, 12 MP photo": () => stallOf("12mp.jpg"),
  "longest stall, screenshot": () => stallOf("retina.png"),
  "longest stall, 20 PDF pages": () => stallOf("paper.pdf", { pages: "1-20" }),
  "RSS for a page of a 500 MB PDF, from cold": async () =>
    `+${figure((await watching(() => read("500m.pdf", { pages: "1" }))).grew)} MB`,
  "RSS after each 500 PDF reads": () => drift((count) => read("paper.pdf", { pages: String(count % 20 + 1) })),
  async "RSS after each 500 damaged images"() {
    const halves = ["small.jpg", "retina.png"].map((file) => fs.readFileSync(join(folder, file))).map((bytes) =>
      bytes.subarray(0, bytes.length >> 1)
    );
    const damaged = api.createReadTool({ fileSystem: api.memoryFiles({ "/0": halves[0], "/1": halves[1] }) });
    const result = await drift((count) => damaged.call({ file_path: `/${count % 2}` }));
    await read("12mp.jpg");
    return result;
  },
  async "suggestion among 100,000 files"() {
    let message;
    const ms = await timed(() => read("crowd/reprot-77777.txt").catch((error) => message = error.message));
    if (!message.includes("report-77777")) throw new Error(message);
    return `${figure(ms)} ms`;
  },
};

console.log(JSON.stringify(name ? await PROBES[name]() : Object.keys(PROBES)));
