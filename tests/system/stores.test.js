import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import process from "node:process";
import { json } from "node:stream/consumers";
import { Redis as Upstash } from "@upstash/redis";
import { Redis } from "ioredis";
import { createClient } from "redis";
import { createStorage } from "unstorage";
import fsDriver from "unstorage/drivers/fs-lite";
import { redisStore } from "../../dist/src/stores/redis.js";
import { unstorageStore } from "../../dist/src/stores/unstorage.js";
import { storeContract } from "../support/contracts.js";
import { api, diskTest, root, withServer } from "../support/local.js";
import { numbers, textOf } from "../support/suite.js";
import { NODE_20 } from "../../scripts/tools.js";
import { denoRun, withProcess } from "./tools.js";

const HOP = join(root, "tests/support/hop.js");

/** Starts `count` processes, lets them all go at once, and returns what each read. */
async function together(count, [program, args]) {
  const children = [];
  while (children.length < count) {
    const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
    await Promise.race([
      once(child.stdout, "data"),
      once(child, "exit").then(([code]) => code && assert.fail(`exit ${code}`)),
    ]);
    children.push(child);
  }
  const outputs = children.map((child) => child.stdout.toArray());
  for (const child of children) child.stdin.end();
  return (await Promise.all(outputs)).map((chunks) => JSON.parse(chunks.join("")));
}

/** Upstash's REST protocol, in front of a real server. */
const restGateway = (redis) => async (request, response) => {
  const answer = async (command) => ({ result: await redis.call(...command) });
  const body = await json(request);
  response.end(JSON.stringify(await (request.url === "/pipeline" ? Promise.all(body.map(answer)) : answer(body))));
};

async function fleetCheck(commandFor, path) {
  assert.deepEqual(await together(1, commandFor("contract")), ["kept"]);
  const [first] = await together(1, commandFor(path));
  const outcomes = await together(8, commandFor(first.cursor));
  assert.deepEqual(outcomes.map(({ code, startLine }) => code ?? startLine).sort(), [
    2,
    ...Array(7).fill("stale_cursor"),
  ]);
  const [later] = await together(1, commandFor(outcomes.find(({ cursor }) => cursor).cursor));
  assert.equal(later.startLine, 3);
}

diskTest(
  "file store: cursors cross processes, and one of 8 wins",
  ({ dir, file }) => fleetCheck((path) => [NODE_20, [HOP, "file", join(dir, "store"), path]], file("a", numbers(9))),
);

diskTest(
  "Deno KV: cursors cross processes, and one of 8 wins",
  ({ dir, file }) =>
    fleetCheck((path) => denoRun("-A", "--unstable-kv", HOP, "kv", join(dir, "kv"), path), file("a", numbers(9))),
);

diskTest(
  "Redis: three clients keep the contract, one of 8 wins, and a page outlives the server",
  async ({ t, dir, file }) => {
    if (spawnSync("redis-server", ["--version"]).error && !process.env.CI) {
      console.error("\n*** SKIPPED: redis-server is not installed, so the Redis store is NOT tested. ***\n");
      return t.skip("redis-server is not installed");
    }
    const port = await withServer(() => {}, (url) => new URL(url).port);
    const server = ["redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", dir]];
    const file_path = file("a", numbers(9));
    await withProcess(server, /Ready to accept/, async (_, child) => {
      await fleetCheck((path) => [process.execPath, [HOP, "redis", port, path]], file_path);
      const other = new Redis(+port, "127.0.0.1");
      try {
        await storeContract(api, redisStore(other));
        await withServer(
          restGateway(other),
          (url) =>
            storeContract(
              api,
              redisStore(new Upstash({ url, token: "test", enableTelemetry: false, responseEncoding: false })),
            ),
        );
      } finally {
        other.disconnect();
      }

      const client = await createClient({ socket: { host: "127.0.0.1", port: +port } }).on("error", () => {}).connect();
      child.kill();
      await once(child, "exit");
      const tool = api.createReadTool({ store: redisStore(client), limits: { storeTimeoutMs: 100 } });
      const { notice } = await tool.read({ file_path, limit: 2 }).finally(() => client.destroy());
      assert.match(notice, /offset 3/);
    });
  },
);

diskTest("contract: unstorage", async ({ dir }) => {
  for (const driver of [undefined, fsDriver({ base: dir })]) {
    await storeContract(api, unstorageStore(createStorage({ driver })));
  }
});

diskTest("the Deno.serve example follows a cursor after a restart", async ({ dir, file }) => {
  const server = denoRun("-A", "--unstable-kv", join(root, "examples/deno_serve/main.js"), dir, "0", join(dir, "kv"));
  const callOnce = (file_path) =>
    withProcess(server, /http:\S+\//, async ([url]) => {
      const response = await fetch(`${url}?conversation=c`, { method: "POST", body: JSON.stringify({ file_path }) });
      return textOf((await response.json()).content);
    });
  const [cursor] = /tool-output:\S+/.exec(await callOnce(file("log", numbers(2001))));
  assert.equal(await callOnce(cursor), "  2001\tline 2001");
});
