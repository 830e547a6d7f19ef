import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import process from "node:process";
import { samples } from "../samples/all.js";
import { command, diskTest, root, runtime } from "../support/local.js";

// Deno and Bun end the process themselves when a thread finds no descriptor.
if (runtime === "node" && process.platform !== "win32") {
  diskTest("with no free descriptor a read fails, and the next one works", async ({ file }) => {
    const inputs = [];
    for (const { name, content, input } of samples) inputs.push({ file_path: file(name, await content()), ...input });
    const [program, args] = command(`${root}tests/support/starved.js`, JSON.stringify(inputs));
    const output = execFileSync("sh", ["-c", 'ulimit -n 256 && exec "$@"', "sh", program, ...args], {
      encoding: "utf8",
    });
    const { starved, failures } = JSON.parse(output);
    assert.ok(starved > 0, "some read met the lack");
    assert.deepEqual(failures, []);
  });
}
