// Deno with few permissions.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import iconv from "iconv-lite";
import { png, quadrants } from "../support/images.js";
import { diskTest, root } from "../support/local.js";
import { pdf, QUADRANTS } from "../support/pdf.js";
import { numbers } from "../support/suite.js";
import { SAFE, withSwapping } from "../support/swapping.js";
import { denoRun, run } from "./tools.js";

const importOf = (names, path) => `import { ${names} } from ${JSON.stringify(join(root, path))};`;

/** What each read gives. Deno prompts only on a terminal, so it gets one; a prompt would show in the output. */
async function readOnTerminal({ dir, file }, permission, paths) {
  const script = file(
    "main.mjs",
    `${importOf("createReadTool", "src/runtimes/deno.ts")}
    const tool = createReadTool({ permissions: { allow: [${JSON.stringify(dir)}], deny: ["/etc", "*.pem"] } });
    for (const file_path of Deno.args) {
      console.log(await tool.read({ file_path, pages: "1" }).then((r) => r.encoding ?? r.type, (e) => e.code));
    }`,
  );
  const words = denoRun("--quiet", permission, script, ...paths).flat();
  const line = words.map((word) => `'${word}'`).join(" ");
  const args = process.platform === "linux" ? ["-qec", line, "/dev/null"] : ["-q", "/dev/null", ...words];
  return (await run("script", args, { timeout: 30_000 })).trim().split(/\s+/);
}

diskTest("a text read needs only --allow-read on the file, and never prompts", async (world) => {
  const { dir, file } = world;
  const japanese = iconv.encode("今日は天気が良いので、公園まで散歩に行きました。".repeat(3), "shift_jis");
  const other = file("other", "x");
  fs.symlinkSync(other, join(dir, "link"));
  const granted = [file("a.txt", numbers(9000)), file("b.txt", japanese), join(dir, "missing"), join(dir, "link")];
  assert.deepEqual(
    await readOnTerminal(world, `--allow-read=${granted}`, [...granted, other]),
    ["utf-8", "shift_jis", "not_found", "permission_denied", "permission_denied"],
  );
});

diskTest("every format needs only --allow-read", async (world) => {
  const { dir, file } = world;
  fs.symlinkSync("/dev/zero", join(dir, "device"));
  const paths = [
    file("a.txt", "x"),
    file("a.png", png(quadrants(2100, 9))),
    file("a.pdf", pdf([QUADRANTS])),
    join(dir, "device"),
  ];
  assert.deepEqual(await readOnTerminal(world, "--allow-read", paths), [
    "utf-8",
    "image",
    "parts",
    "permission_denied",
  ]);
});

diskTest(
  "without access to /proc, swapped links still leak nothing",
  (world) =>
    withSwapping(world, async (allowed) => {
      const script = world.file(
        "main.mjs",
        `${importOf("createReadTool", "src/runtimes/deno.ts")}
      ${importOf("outcomesOf", "tests/support/swapping.js")}
      const tool = createReadTool({ permissions: { allow: Deno.args }, dedupe: false });
      console.log(JSON.stringify(await outcomesOf(tool, Deno.args[0])));`,
      );
      assert.deepEqual(
        JSON.parse(await run(...denoRun(`--allow-read=${world.dir}`, "--allow-env", script, allowed))),
        SAFE,
      );
    }),
);
