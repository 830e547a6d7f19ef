import fs from "node:fs";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";

/** Runs the bundle in `dir` inside workerd, with a bucket, a KV namespace and, if named, a Durable Object. */
export async function withWorker(dir, { durableObject }, use) {
  const wasm = fs.readdirSync(dir).filter((name) => name.endsWith(".wasm"));
  const worker = new Miniflare(convertV4MiniflareOptions({
    modulesRoot: dir,
    modules: [
      { type: "ESModule", path: join(dir, "worker.js") },
      ...wasm.map((name) => ({ type: "CompiledWasm", path: join(dir, name) })),
    ],
    compatibilityDate: "2026-12-01",
    compatibilityFlags: ["nodejs_compat"],
    cf: false,
    r2Buckets: ["FILES"],
    kvNamespaces: ["KV"],
    durableObjects: durableObject && { CONVERSATIONS: { className: durableObject, useSQLite: true } },
  }));
  try {
    await worker.ready;
    return await use(worker);
  } finally {
    await worker.dispose();
  }
}
