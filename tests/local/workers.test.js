import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { assertQuadrants, jpeg, noise, png, quadrants } from "../support/images.js";
import { command, diskTest, modulePath, runtime } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { fails } from "../support/suite.js";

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
  await reader.read({ file_path: file("a.pdf", pdf(numberedPages(3))), pages: "1-3" }, {
    onProgress: (...step) => steps.push(step),
  });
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
