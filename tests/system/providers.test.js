import assert from "node:assert/strict";
import { join } from "node:path";
import process from "node:process";
import { json } from "node:stream/consumers";
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";
import { toStrictJsonSchema } from "openai/lib/transform";
import { toAnthropicResult, toAnthropicTool } from "../../dist/src/integrations/anthropic.js";
import { toGeminiParts, toGeminiTool } from "../../dist/src/integrations/gemini.js";
import { toChatMessages, toChatTool, toResponsesOutput, toResponsesTool } from "../../dist/src/integrations/openai.js";
import { png, quadrants } from "../support/images.js";
import { api, diskTest, root, withServer } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { run } from "./tools.js";

const files = {
  "/a.txt": "hello",
  "/a.png": png(quadrants(40, 40)),
  "/a.pdf": pdf(numberedPages(1)),
};
const tool = api.createReadTool({ fileSystem: api.memoryFiles(files), dedupe: false });
const results = await Promise.all(
  ["/a.txt", "/a.png", "/a.pdf", "/missing"].map((file_path) => tool.call({ file_path })),
);
const [TEXT, ERROR] = ["     1\thello", results[3].content[0].text];
const [PNG, PDF] = [files["/a.png"], files["/a.pdf"]].map((bytes) => bytes.toString("base64"));
const [PNG_URL, PDF_URL] = [`data:image/png;base64,${PNG}`, `data:application/pdf;base64,${PDF}`];

/** The body that a client puts on the wire. */
async function sentBy(send) {
  let body;
  async function handler(request, response) {
    body = await json(request);
    response.writeHead(200, { "content-type": "application/json" }).end("{}");
  }
  await withServer(handler, send);
  return body;
}

diskTest("the converters and stores type-check against the real SDKs", async () => {
  const flags = "--noEmit --strict --skipLibCheck --module nodenext --target esnext --types node".split(" ");
  await run(process.execPath, [
    join(root, "node_modules/typescript/bin/tsc"),
    ...flags,
    join(import.meta.dirname, "fixtures/sdk_types.ts"),
  ], { cwd: root });
});

diskTest("Anthropic's client sends each kind of result", async () => {
  const content = results.map((result, index) => toAnthropicResult(`id${index}`, result));
  const request = { model: "m", max_tokens: 9, tools: [toAnthropicTool(tool)], messages: [{ role: "user", content }] };
  const body = await sentBy((baseURL) => new Anthropic({ baseURL, apiKey: "test" }).messages.create(request));
  assert.deepEqual(body.tools, [{ name: "Read", description: tool.description, input_schema: tool.inputSchema }]);
  assert.deepEqual(
    body.messages[0].content,
    [
      { type: "text", text: TEXT },
      { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } },
      { type: "document", title: "a.pdf", source: { type: "base64", media_type: "application/pdf", data: PDF } },
      { type: "text", text: ERROR },
    ].map((block, index) => ({
      type: "tool_result",
      tool_use_id: `id${index}`,
      content: [block],
      is_error: index === 3,
    })),
  );
});

diskTest("OpenAI's client sends each kind of result to Responses, with a strict schema", async () => {
  const request = {
    model: "m",
    tools: [toResponsesTool(tool)],
    input: results.map((result, index) => toResponsesOutput(`id${index}`, result)),
  };
  const body = await sentBy((baseURL) => new OpenAI({ baseURL, apiKey: "test" }).responses.create(request));
  const { parameters, strict } = body.tools[0];
  assert.deepEqual([strict, toStrictJsonSchema(structuredClone(parameters))], [true, parameters]);
  const nulls = Object.fromEntries(parameters.required.map((name) => [name, null]));
  assert.deepEqual([Object.keys(nulls).length, await tool.call({ ...nulls, file_path: "/a.txt" })], [10, results[0]]);
  assert.deepEqual(
    body.input,
    [
      { type: "input_text", text: TEXT },
      { type: "input_image", image_url: PNG_URL, detail: "high" },
      { type: "input_file", filename: "a.pdf", file_data: PDF_URL },
      { type: "input_text", text: ERROR },
    ].map((part, index) => ({ type: "function_call_output", call_id: `id${index}`, output: [part] })),
  );
});

diskTest("ReadMany's nested schema is strict too, and takes its own nulls", async () => {
  const { name, parameters } = toResponsesTool(tool.many);
  assert.deepEqual([name, toStrictJsonSchema(structuredClone(parameters))], ["ReadMany", parameters]);
  const nulls = Object.fromEntries(parameters.properties.files.items.required.map((name) => [name, null]));
  const { content } = await tool.many.call({ files: [{ ...nulls, file_path: "/a.txt" }] });
  assert.ok(content[0].text.endsWith(TEXT));
});

diskTest("OpenAI's client sends each kind of result to Chat Completions, media last", async () => {
  const request = {
    model: "m",
    tools: [toChatTool(tool)],
    messages: toChatMessages(results.map((result, index) => ({ id: `id${index}`, result }))),
  };
  const { messages, tools } = await sentBy((baseURL) =>
    new OpenAI({ baseURL, apiKey: "test" }).chat.completions.create(request)
  );
  assert.equal(tools[0].function.name, "Read");
  const texts = [TEXT, "(See attachment 1: image.)", "(See attachment 1: document.)", ERROR];
  assert.deepEqual(messages, [
    ...texts.map((content, index) => ({ role: "tool", tool_call_id: `id${index}`, content })),
    {
      role: "user",
      content: [
        { type: "text", text: "Attachments of tool call id1:" },
        { type: "image_url", image_url: { url: PNG_URL, detail: "high" } },
        { type: "text", text: "Attachments of tool call id2:" },
        { type: "file", file: { filename: "a.pdf", file_data: PDF_URL } },
      ],
    },
  ]);
});

function sentToGemini(model, idOf) {
  const calls = results.map((result, index) => ({ call: { id: idOf(index), name: "Read" }, result }));
  const contents = [{ role: "user", parts: toGeminiParts(calls, { model }) }];
  const request = { model, contents, config: { tools: [toGeminiTool(tool)] } };
  return sentBy((baseUrl) =>
    new GoogleGenAI({ apiKey: "test", vertexai: false, httpOptions: { baseUrl } }).models.generateContent(request)
  );
}

diskTest("Gemini's client sends each kind of result", async () => {
  const body = await sentToGemini("gemini-3-pro", (index) => `id${index}`);
  assert.deepEqual(body.tools[0].functionDeclarations[0].parametersJsonSchema, tool.inputSchema);
  assert.deepEqual(
    body.contents[0].parts,
    [
      { response: { output: TEXT } },
      {
        response: { output: "(See attachment 1: image.)" },
        parts: [{ inlineData: { mimeType: "image/png", data: PNG } }],
      },
      {
        response: { output: "(See attachment 1: document.)" },
        parts: [{ inlineData: { mimeType: "application/pdf", data: PDF } }],
      },
      { response: { error: ERROR } },
    ].map((fields, index) => ({ functionResponse: { id: `id${index}`, name: "Read", ...fields } })),
  );
});

diskTest("before Gemini 3, media follows the answers", async () => {
  const body = await sentToGemini("gemini-2.5-flash", () => undefined);
  const responses = [
    { output: TEXT },
    { output: "(See attachment 1: image.)" },
    { output: "(See attachment 1: document.)" },
    { error: ERROR },
  ];
  assert.deepEqual(body.contents[0].parts, [
    ...responses.map((response) => ({ functionResponse: { name: "Read", response } })),
    { text: "Attachments of tool call 2:" },
    { inlineData: { mimeType: "image/png", data: PNG } },
    { text: "Attachments of tool call 3:" },
    { inlineData: { mimeType: "application/pdf", data: PDF } },
  ]);
});
