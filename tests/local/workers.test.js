import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { assertQuadrants, jpeg, noise, png, quadrants, svg } from "../support/images.js";
import { command, diskTest, modulePath, runtime } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { fails } from "../support/suite.js";

const POOL_WIDTH = Math.min(4, availableParallelism());

diskTest("workers: after 500 damaged images a good one is still read", async ({ file, tool }) => {
  const reader = tool();
  const paths = [png, jpeg].map((encode, index) => file(`${index}`, encode(noise(300, 300)).subarray(0, 20_000)));
  for (let count = 0; count < 500; count++) await fails(reader.read({ file_path: paths[count % 2] }), "invalid_image");
  assertQuadrants(await reader.read({ file_path: file("good", png(quadrants(2100, 100))) }));
});

diskTest("workers: an abort ends running and waiting jobs, and the pool goes on", async ({ file, tool }) => {
  const reader = tool();
  const file_path = file("slow.pdf", pdf(["0 0 m 612 792 l 0 792 l 612 0 l f*\n".repeat(150_000)]));
  const signal = AbortSignal.timeout(300);
  await Promise.all(
    Array.from({ length: 8 }, () => fails(reader.read({ file_path, pages: "1" }, { signal }), "aborted")),
  );
  const steps = [];
  await reader.read(
    { file_path: file("a.pdf", pdf(numberedPages(3))), pages: "1-3" },
    { onProgress: (...step) => steps.push(step) },
  );
  assert.deepEqual(steps, [[1, 3], [2, 3], [3, 3]]);
  await reader.close();
  assert.equal((await reader.read({ file_path: file("a.png", png(quadrants(9, 9))) })).type, "image");
});

diskTest("workers: the queue is bounded", async ({ tool, api }) => {
  const reader = tool({ fileSystem: api.memoryFiles({ "/a": png(quadrants(2, 2)) }) });
  const outcomes = await Promise.all(
    Array.from({ length: 1100 }, () => reader.read({ file_path: "/a" }).then((r) => r.type, (e) => e.message)),
  );
  assert.ok(outcomes.filter((outcome) => outcome === "image").length > 1024);
  assert.match(outcomes.find((outcome) => outcome !== "image"), /Too many.*Try again/);
});

diskTest("workers: an idle tool does not keep its process alive", ({ file }) => {
  const script = file(
    "main.mjs",
    `
    import { createReadTool } from ${JSON.stringify(pathToFileURL(modulePath(`runtimes/${runtime}`)))};
    console.log((await createReadTool().read({ file_path: ${
      JSON.stringify(file("a.png", png(quadrants(9, 9))))
    } })).type);`,
  );
  assert.equal(execFileSync(...command(script), { encoding: "utf8", timeout: 20_000 }), "image\n");
});

diskTest("a text read loads no codec", async ({ file, tool, api }) => {
  const asked = new Set();
  const wasm = { module: (name) => (asked.add(name), api.wasm.module(name)) };
  await tool({ wasm }).read({ file_path: file("a", "word ".repeat(50_000)) });
  assert.deepEqual([...asked], ["lines", "tokens"]);
});

diskTest("workers: an onProgress that throws is not blamed on the file", async ({ file, tool }) => {
  const input = { file_path: file("a.pdf", pdf(numberedPages(3))), pages: "1-3" };
  const mistake = new TypeError("the host's own");
  const onProgress = () => {
    throw mistake;
  };
  assert.equal((await fails(tool().read(input, { onProgress }), "io_error")).cause, mistake);
  assert.equal((await tool().read(input)).count, 3);
});

diskTest("workers: tools that each bring a font share one pool", async ({ file, tool, api }) => {
  const font = await api.wasm.bytes("dejavu-fonts-ttf/ttf/DejaVuSans.ttf");
  const file_path = file("a.png", png(quadrants(64, 64)));
  // Each worker asks for this kernel once.
  let workers = 0;
  const wasm = { ...api.wasm, module: (name) => (workers += name === "resample", api.wasm.module(name)) };
  await tool().close();
  await Promise.all(Array.from({ length: 20 }, () => tool({ wasm, fonts: [font.slice()] }).read({ file_path })));
  assert.ok(workers >= 1 && workers <= POOL_WIDTH, `${workers} workers`);
});

/** Reads `path` six times, and prints the outcomes and how many threads besides the main one are still running. */
const timeOutSixTimes = (path) => `
  import fs from "node:fs";
  import process from "node:process";
  import { setTimeout } from "node:timers/promises";
  import { createReadTool } from ${JSON.stringify(pathToFileURL(modulePath(`runtimes/${runtime}`)))};
  const reader = createReadTool({ limits: { timeoutMs: 1000 } });
  const codes = [];
  while (codes.length < 6) codes.push(await reader.read({ file_path: ${JSON.stringify(path)} }).catch((e) => e.code));
  function isRunning(id) {
    try {
      return Number(id) !== process.pid && /\\) R /.test(fs.readFileSync("/proc/self/task/" + id + "/stat", "utf8"));
    } catch {
      return false;
    }
  }
  const running = () => fs.readdirSync("/proc/self/task").filter(isRunning);
  // On a busy machine, a thread that is ending or compiling may wait some time for a core.
  let spinning = Infinity;
  for (let round = 0; round < 10 && spinning > 0; round++) {
    const before = running();
    await setTimeout(400);
    spinning = running().filter((id) => before.includes(id)).length;
  }
  fs.writeSync(1, JSON.stringify({ codes, spinning }));
  process.kill(process.pid, "SIGKILL");`;

diskTest("workers: drawings that time out leave no more threads than the pool is wide", ({ t, file }) => {
  if (process.platform !== "linux") return t.skip("threads are counted in /proc");
  const slow = `<svg xmlns="http://www.w3.org/2000/svg" width="1700" height="1700">
    <filter id="a"><feMorphology radius="90"/></filter><circle r="1700" filter="url(#a)"/></svg>`;
  const script = file("main.mjs", timeOutSixTimes(file("slow.svg", slow)));
  const { stdout, stderr } = spawnSync(...command(script), { encoding: "utf8", timeout: 60_000 });
  assert.ok(stdout, stderr);
  const { codes, spinning } = JSON.parse(stdout);
  // Bun cannot stop a thread that is inside WebAssembly, so there the pool fills up and says so.
  const stuck = runtime === "bun" ? POOL_WIDTH : 0;
  assert.deepEqual(codes, Array(6).fill("timeout").fill("io_error", stuck || 6));
  assert.ok(spinning <= stuck, `${spinning} threads still run`);
});

diskTest("inline: neither a failed start of resvg nor the host's own start stops SVGs", async ({ api }) => {
  const [{ createReadTool }, { initWasm }] = await Promise.all([import("#core"), import("@resvg/resvg-wasm")]);
  const fileSystem = api.memoryFiles({ "/a.svg": svg("") });
  const read = (wasm) => createReadTool({ fileSystem, wasm }).read({ file_path: "/a.svg" });
  const wrong = { ...api.wasm, module: (name) => api.wasm.module(name.includes("resvg") ? "tokens" : name) };
  await fails(read(wrong), "io_error");
  await initWasm(await api.wasm.module("@resvg/resvg-wasm/index_bg.wasm"));
  assert.equal((await read(api.wasm)).type, "image");
});
