// One process of a fleet: hop.js STORE LOCATION PATH. It says "ready", and reads when its input closes.
import { createRequire } from "node:module";
import process from "node:process";
import { text } from "node:stream/consumers";
import { api, root } from "./local.js";
import { storeContract } from "./contracts.js";
import { denoKvStore } from "#src/stores/deno_kv";
import { fileStore } from "#src/stores/file";
import { redisStore } from "#src/stores/redis";

const [kind, location, file_path] = process.argv.slice(2);
const store = await {
  file: () => fileStore({ directory: location }),
  kv: async () => denoKvStore(await Deno.openKv(location)),
  redis: async () =>
    redisStore(
      await createRequire(`${root}tests/system/`)("redis").createClient({
        socket: { host: "127.0.0.1", port: +location },
      }).connect(),
    ),
}[kind]();

console.log("ready");
await text(process.stdin);
const outcome = file_path === "contract"
  ? await storeContract(api, store).then(() => "kept")
  : await api.createReadTool({ store, limits: { storeTimeoutMs: 20_000 } }).read({ file_path, limit: 1 }).catch((
    { code, message },
  ) => ({ code, message }));
process.stdout.write(JSON.stringify(outcome), () => process.exit());
