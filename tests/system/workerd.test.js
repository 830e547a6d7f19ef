import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { assertQuadrants, BLACK, png, quadrants, WHITE } from "../support/images.js";
import { diskTest, root } from "../support/local.js";
import { code, notebook, plot } from "../support/notebooks.js";
import { pdf, QUADRANTS } from "../support/pdf.js";
import { numbers, textOf } from "../support/suite.js";
import { withWorker } from "./miniflare.js";
import { installed } from "../../scripts/tools.js";
import { bundle, run } from "./tools.js";

const fixture = (name) => join(import.meta.dirname, "fixtures", name);
const post = (worker, body) => worker.dispatchFetch("http://localhost/?conversation=c", { method: "POST", body });

async function callerOf(worker, files) {
  const bucket = await worker.getR2Bucket("FILES");
  for (const [key, content] of Object.entries(files)) {
    await bucket.put(key, typeof content === "string" ? content : new Uint8Array(content));
  }
  return async (input) => (await post(worker, JSON.stringify(input))).json();
}

diskTest("workerd: the scenarios and the contracts", async ({ dir, t }) => {
  // iconv-lite, which only the tests use, loads two of Node's modules with require().
  const banner = { js: 'import { createRequire } from "node:module"; const require = createRequire("/");' };
  const external = ["node:*", "cloudflare:*", "buffer", "string_decoder"];
  await bundle(fixture("suite_worker.js"), dir, { banner, external });
  await withWorker(dir, { durableObject: "Contracts" }, async (worker) => {
    const names = await (await post(worker, "")).json();
    assert.ok(names.length > 80);
    for (const name of names) {
      await t.test(name, async () => assert.equal(await (await post(worker, name)).text(), "ok"));
    }
  });
});

const BUNDLERS = {
  esbuild: (dir) => bundle(join(root, "examples/worker/worker.js"), dir),
  wrangler: (dir) =>
    run(process.execPath, [installed("wrangler/bin/wrangler.js"), "deploy", "--dry-run", "--outdir", dir], {
      cwd: join(root, "examples/worker"),
      env: { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true", XDG_CONFIG_HOME: dir },
    }),
};

for (const [bundler, build] of Object.entries(BUNDLERS)) {
  diskTest(`workerd: the example Worker, bundled by ${bundler}`, async ({ dir }) => {
    await build(dir);
    await withWorker(dir, { durableObject: "Conversation" }, async (worker) => {
      const call = await callerOf(worker, {
        log: numbers(3000),
        "a.png": png(quadrants(1500, 100)),
        "a.pdf": pdf([QUADRANTS]),
        "a.svg":
          '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><text x="12" y="22" font-size="12">█</text></svg>',
      });
      const [cursor] = /tool-output:\S+/.exec(textOf((await call({ file_path: "/log" })).content));
      const race = await Promise.all(Array.from({ length: 8 }, () => call({ file_path: cursor })));
      assert.equal(race.filter(({ isError }) => !isError).length, 1);
      const [image, page, drawing] = await Promise.all(
        [{ file_path: "/a.png" }, { file_path: "/a.pdf", pages: "1" }, { file_path: "/a.svg" }].map(call),
      );
      assertQuadrants(image.content[0]);
      assertQuadrants(page.content[1]);
      assertQuadrants(drawing.content[0], [WHITE, WHITE, WHITE, BLACK]);
    });
  });
}

diskTest("workerd: the text-only entry leaves the codecs out", async ({ dir }) => {
  const { metafile } = await bundle(fixture("text_worker.js"), dir, { metafile: true });
  const kept = Object.values(metafile.outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((path) => inputs[path].bytesInOutput)
  );
  assert.deepEqual(
    kept.filter((path) => /pdfium|resvg|jsquash|dejavu|formats\/(pdf|image|svg)|pictures\/(?!fit|notices)/.test(path)),
    [],
  );
  assert.equal(fs.readdirSync(dir).filter((name) => name.endsWith(".wasm")).length, 2);
  await withWorker(dir, {}, async (worker) => {
    const picture = png(quadrants(9, 9));
    const call = await callerOf(worker, {
      log: numbers(9000),
      "a.png": picture,
      "a.ipynb": notebook([code("a", plot(picture))]),
    });
    assert.match(textOf((await call({ file_path: "/log" })).content), /lines 1-2000 of 9000/);
    assert.match(textOf((await call({ file_path: "/a.png" })).content), /PNG image, which this tool does not read/);
    assert.match(textOf((await call({ file_path: "/a.ipynb" })).content), /picture.*not shown/i);
  });
});
