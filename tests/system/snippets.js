// Runs each JavaScript block of the README and the docs, as pasted, against the installed package.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { json } from "node:stream/consumers";
import { DENO, installed } from "../../scripts/tools.js";
import { root, withServer } from "../support/local.js";
import { withWorker } from "./miniflare.js";
import { bundle, run } from "./tools.js";

const SDKS = ["@ai-sdk/anthropic", "@anthropic-ai/sdk", "@google/genai", "ai", "openai", "unstorage"];

/** A model, in every provider's shape at once, that reads package.json and then stops. */
function modelIn(cwd, answered) {
  return async (request, response) => {
    const body = JSON.stringify(await json(request));
    const done = body.includes("1\\t{");
    if (done) answered.push(request.url);
    const args = { file_path: join(cwd, "package.json") };
    const call = { id: "1", call_id: "1", name: "Read", input: args, args, arguments: JSON.stringify(args) };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({
      type: "message",
      stop_reason: done ? "end_turn" : "tool_use",
      usage: { input_tokens: 1, output_tokens: 1 },
      content: done ? [] : [{ ...call, type: "tool_use" }],
      output: done ? [] : [{ ...call, type: "function_call" }],
      candidates: [{
        content: { role: "model", parts: done ? [{ text: "" }] : [{ functionCall: { name: "Read", args } }] },
      }],
    }));
  };
}

async function runSnippet(cwd, source) {
  const script = join(cwd, "snippet.mjs");
  fs.writeFileSync(script, source);
  if (source.includes("@theus/read/edge")) {
    const out = fs.mkdtempSync(join(cwd, "out"));
    await bundle(script, out);
    return withWorker(
      out,
      {},
      async (worker) => assert.equal((await worker.dispatchFetch("http://localhost/")).status, 200),
    );
  }
  const answered = [];
  await withServer(modelIn(cwd, answered), (url) => {
    const env = { XDG_STATE_HOME: cwd, MODEL: "test" };
    for (const name of ["ANTHROPIC", "OPENAI", "GEMINI"]) {
      Object.assign(env, { [`${name}_API_KEY`]: "test", [`${name}_BASE_URL`]: url });
    }
    Object.assign(env, {
      GOOGLE_GEMINI_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: undefined,
      GOOGLE_GENAI_USE_VERTEXAI: undefined,
    });
    const [program, ...flags] = source.includes("@theus/read/deno")
      ? [DENO, "run", "-A", "--unstable-kv"]
      : [process.execPath];
    return run(program, [...flags, script], { cwd, env });
  });
  assert.equal(answered.length, source.includes("env.MODEL") ? 1 : 0, "a snippet that calls a model sends it the file");
}

export async function checkSnippets(t, cwd) {
  for (const name of SDKS) {
    fs.mkdirSync(join(cwd, "node_modules", name, ".."), { recursive: true });
    fs.symlinkSync(installed(name), join(cwd, "node_modules", name));
  }
  let count = 0;
  for (const page of ["README.md", ...fs.readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]) {
    for (const [, source] of fs.readFileSync(join(root, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)) {
      await t.test(`snippet ${++count}, in ${page}`, () => runSnippet(cwd, source));
    }
  }
  assert.ok(count > 8);
}
