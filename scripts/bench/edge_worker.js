// PUT a file, then POST `{ input, count }` to read it that many times. The answer is the last outcome.
import { createReadTool, memoryFiles } from "../../dist/src/runtimes/edge.js";

let fileSystem;
let calls = 0;

export default {
  async fetch(request) {
    if (request.method === "PUT") {
      fileSystem = memoryFiles({ [new URL(request.url).pathname]: new Uint8Array(await request.arrayBuffer()) });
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
