// A small agent that reads and edits the files below the working directory. It needs @anthropic-ai/sdk.
//   MODEL=… ANTHROPIC_API_KEY=… node main.js "Fix the typo in notes.txt"
import process from "node:process";
import Anthropic from "@anthropic-ai/sdk";
import { toAnthropicResult, toAnthropicTool } from "@theus/read/anthropic";
import { createReadTool } from "@theus/read/node";
import { createEditTool } from "./edit.js";

const seen = new Map();
const read = createReadTool({
  permissions: { allow: ["."] },
  relativePaths: true,
  onRead({ input, result }) {
    // Matches and outlines do not say how lines end, and a member of an archive cannot be written.
    if (!["text", "file_unchanged"].includes(result?.type) || input.part) return;
    const earlier = result.type === "file_unchanged" && seen.get(input.file_path);
    seen.set(input.file_path, { ...earlier, ...result });
  },
});
const tools = [read, read.many, createEditTool(read, seen)];

const client = new Anthropic();
const messages = [{ role: "user", content: process.argv[2] }];
const request = { model: process.env.MODEL, max_tokens: 4096, tools: tools.map(toAnthropicTool), messages };
while (true) {
  const { content } = await client.messages.create(request);
  const results = [];
  for (const { type, text, id, name, input } of content) {
    if (type === "text") console.log(text);
    if (type === "tool_use") {
      results.push(toAnthropicResult(id, await tools.find((tool) => tool.name === name).call(input)));
    }
  }
  if (!results.length) break;
  messages.push({ role: "assistant", content }, { role: "user", content: results });
}
