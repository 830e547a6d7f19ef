// PUT a file, then POST `{ input, count }` to read it that many times. The answer is the last outcome.
import { createReadTool, memoryFiles } from "../../dist/src/runtimes/edge.js";

let fileSystem;
let calls = 0;

/** `arrayBuffer()` would leave a second copy for the collector, which would be counted against the read. */
async function bodyOf({ body, headers }) {
  const bytes = new Uint8Array(Number(headers.get("content-length")));
  return (await body.getReader({ mode: "byob" }).readAtLeast(bytes.length, bytes)).value;
}

export default {
  async fetch(request) {
    if (request.method === "PUT") {
      fileSystem = memoryFiles({ [new URL(request.url).pathname]: await bodyOf(request) });
      return new Response();
    }
    const { input, count, fresh } = await request.json();
    let tool, outcome;
    for (let index = 0; index < count; index++) {
      if (fresh || !tool) tool = createReadTool({ fileSystem });
      outcome = await tool.read(input, { conversation: String(calls++) }).then(({ type }) => type, (error) => {
        if (error.code !== "file_too_large") throw error;
        return error.code;
      });
    }
    return new Response(outcome);
  },
};
