// Sets up, then runs a script of this folder on Node 26: main.js SCRIPT [ARGUMENT...].
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { DENO, install, must, NODE } from "../tools.js";

const [script, ...args] = Deno.args;
must(DENO, ["install", "--quiet", "--frozen", "--node-modules-dir=auto"]);
install("tests/system");
must(DENO, ["task", "--quiet", "build"]);
if (script === "run.js") {
  if (spawnSync("pdftoppm", ["-v"]).error) throw new Error("pdftoppm is one of the peers; install poppler-utils.");
  if (!/HEIC.* rw/.test(spawnSync("convert", ["-list", "format"]).stdout)) {
    throw new Error("ImageMagick writes the HEIC input; install imagemagick.");
  }
  install(join(import.meta.dirname, "peers"), "--ignore-scripts");
}
must(NODE, [join(import.meta.dirname, script), ...args]);
