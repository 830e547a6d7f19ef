// For tests on a real disk, under whichever runtime is running them.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

export const runtime = globalThis.Deno ? "deno" : globalThis.Bun ? "bun" : "node";
export const api = await import(`#src/runtimes/${runtime}`);
export const root = fileURLToPath(new URL("../..", import.meta.url));

/** The path of a source module, as this runtime runs it. */
export const modulePath = (name) => join(root, runtime === "node" ? `dist/src/${name}.js` : `src/${name}.ts`);

/** The command that runs a script on this runtime. */
export const command = (script, ...args) => [
  process.execPath,
  [...runtime === "deno" ? ["run", "-A", "--config", join(root, "deno.json")] : [], script, ...args],
];

/** A test with a fresh folder, and the `world` that scenarios expect. */
export function diskTest(name, run) {
  test(name, { timeout: 900_000 }, async (t) => {
    const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "theus-read-")));
    function file(name, content = "") {
      const path = join(dir, name);
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(path, content);
      return path;
    }
    try {
      await run({ t, dir, file, api, tool: api.createReadTool });
    } finally {
      fs.rmSync(dir, { recursive: true, force: true });
    }
  });
}

/** Serves on a free loopback port for the length of `use`. */
export async function withServer(handler, use) {
  const { createServer } = await import("node:http");
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    return await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
