// What the AI SDK's own providers put on the wire, in both of its versions.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { moveMedia, toAiSdkTool } from "../../dist/src/integrations/ai_sdk.js";
import { png, quadrants } from "../support/images.js";
import { api, diskTest, withServer } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { numbers } from "../support/suite.js";

const files = {
  "/a.txt": "hello",
  "/a.png": png(quadrants(40, 40)),
  "/a.pdf": pdf(numberedPages(2)),
  "/log": numbers(9000),
};
const tool = api.createReadTool({ fileSystem: api.memoryFiles(files), dedupe: false });

const CALLS = [
  { file_path: "/a.txt" },
  { file_path: "/a.png" },
  { file_path: "/a.pdf" },
  { file_path: "/a.pdf", pages: "1-2" },
  { file_path: "/missing" },
  { files: [{ file_path: "/a.png" }, { file_path: "/a.txt" }] },
].map((input, index) => ({
  id: `call0000${index}`,
  name: input.files ? "ReadMany" : "Read",
  input,
  arguments: JSON.stringify(input),
}));
const results = await Promise.all(CALLS.map(({ input }) => (input.files ? tool.many : tool).call(input)));
const MEDIA = results.flatMap(({ content }) => content.flatMap(({ base64 }) => base64 ?? []));

/** For each protocol: a model's turn that makes these calls, and the ids that a request answers. */
const PROTOCOLS = {
  anthropic: {
    turn: (calls) => ({
      type: "message",
      content: calls.map((call) => ({ ...call, type: "tool_use" })),
      stop_reason: calls.length ? "tool_use" : "end_turn",
      usage: { input_tokens: 1, output_tokens: 1 },
    }),
    answered: ({ messages }) => messages.flatMap(({ content }) => content).flatMap((part) => part.tool_use_id ?? []),
  },
  responses: {
    turn: (calls) => ({
      created_at: 1,
      output: calls.map((call) => ({ ...call, type: "function_call", call_id: call.id })),
    }),
    answered: ({ input }) => input.flatMap((item) => item.type === "function_call_output" ? item.call_id : []),
  },
  chat: {
    turn: (calls) => ({
      object: "chat.completion",
      choices: [{
        index: 0,
        message: {
          role: "assistant",
          content: "",
          tool_calls: calls.map((call) => ({ id: call.id, type: "function", function: call })),
        },
        finish_reason: calls.length ? "tool_calls" : "stop",
      }],
      usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
    }),
    answered: ({ messages }) => messages.flatMap((message) => message.tool_call_id ?? []),
  },
  gemini: {
    turn: (calls) => ({
      candidates: [{
        content: {
          parts: calls.map(({ id, name, input }) => ({
            functionCall: { id, name, args: input },
            thoughtSignature: "s",
          })),
        },
        finishReason: "STOP",
      }],
    }),
    answered: ({ contents }) =>
      contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.id ?? []),
  },
};

/** Each provider's protocol, package and model, and whether its tool results can hold media. */
const PROVIDERS = {
  "Anthropic": ["anthropic", "anthropic", (sdk, at) => sdk.createAnthropic(at)("claude-sonnet-4-5"), true],
  "OpenAI Responses": ["responses", "openai", (sdk, at) => sdk.createOpenAI(at).responses("gpt-5"), true],
  "OpenAI Chat": ["chat", "openai", (sdk, at) => sdk.createOpenAI(at).chat("gpt-5")],
  "OpenAI-compatible": [
    "chat",
    "openai-compatible",
    (sdk, at) => sdk.createOpenAICompatible({ ...at, name: "own" })("m"),
  ],
  "Mistral": ["chat", "mistral", (sdk, at) => sdk.createMistral(at)("mistral-medium-latest")],
  "Gemini 2.5": ["gemini", "google", (sdk, at) => sdk.createGoogleGenerativeAI(at)("gemini-2.5-flash"), true],
  "Gemini 3": ["gemini", "google", (sdk, at) => sdk.createGoogleGenerativeAI(at)("gemini-3-pro-preview"), true],
};

/** The base64 in a request, each with whether it stands alone in a field that is meant for media. */
function base64In(value, key) {
  if (typeof value === "object") return Object.entries(value ?? {}).flatMap(([key, inner]) => base64In(inner, key));
  const bare = String(value).replace(/^data:[\w/]+;base64,/, "");
  const isMedia = ["data", "url", "image_url", "document_url", "file_data"].includes(key);
  return [...new Set(MEDIA)].filter((base64) => bare.includes(base64)).map((base64) =>
    isMedia && bare === base64 ? base64 : "as text"
  );
}

/** Runs a loop in which the model makes all of the calls, and then the first again. It returns the last request. */
async function lastRequest(version, [protocol, name, modelOf], options) {
  const ai = await import(version === 6 ? "ai6" : "ai");
  const sdk = await import(version === 6 ? `ai6-${name}` : `@ai-sdk/${name}`);
  const turns = [CALLS, [{ ...CALLS[0], id: "call00009" }], []];
  const warnings = [];
  globalThis.AI_SDK_LOG_WARNINGS = (logged) => warnings.push(...logged.warnings);
  let body;
  async function handler(request, response) {
    body = await json(request);
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify(PROTOCOLS[protocol].turn(turns.shift())));
  }
  await withServer(handler, (baseURL) =>
    ai.generateText({
      model: modelOf(sdk, { baseURL, apiKey: "test" }),
      prompt: "Read.",
      tools: { Read: toAiSdkTool(tool), ReadMany: toAiSdkTool(tool.many) },
      stopWhen: ai.stepCountIs(3),
      ...options,
    }));
  assert.deepEqual(warnings, []);
  return body;
}

for (const version of [6, 7]) {
  for (const [name, provider] of Object.entries(PROVIDERS)) {
    for (const prepareStep of provider[3] ? [moveMedia, undefined] : [moveMedia]) {
      diskTest(
        `AI SDK ${version}, ${name}${prepareStep ? ", moveMedia" : ""}: one answer a call, media as media`,
        async () => {
          const body = await lastRequest(version, provider, { prepareStep });
          assert.deepEqual(PROTOCOLS[provider[0]].answered(body), [...CALLS.map(({ id }) => id), "call00009"]);
          assert.deepEqual(base64In(body), MEDIA);
        },
      );
    }
  }

  diskTest(`AI SDK ${version}, Mistral: no user message follows a tool message`, async () => {
    const { messages } = await lastRequest(version, PROVIDERS.Mistral, { prepareStep: moveMedia });
    assert.match(
      messages.map(({ role }) => role).join(" "),
      /^user assistant (tool ){6}assistant user assistant tool$/,
    );
  });
}

diskTest("an AI SDK tool loop follows cursors to the end of a file", async () => {
  const outputs = [];
  const planned = ["relative", "/log"];
  const model = new MockLanguageModelV4({
    doGenerate({ prompt, tools }) {
      assert.deepEqual(tools[0].inputSchema, tool.inputSchema);
      if (prompt.at(-1).role === "tool") outputs.push(prompt.at(-1).content[0].output);
      const file_path = planned.shift() ?? /tool-output:\S+/.exec(outputs.at(-1).value)?.[0];
      const call = {
        type: "tool-call",
        toolCallId: `id${outputs.length}`,
        toolName: "Read",
        input: JSON.stringify({ file_path }),
      };
      return Promise.resolve({
        content: [file_path ? call : { type: "text", text: "done" }],
        finishReason: { unified: file_path ? "tool-calls" : "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      });
    },
  });
  const { text } = await generateText({
    model,
    prompt: "Read.",
    tools: { Read: toAiSdkTool(tool) },
    stopWhen: stepCountIs(20),
  });
  assert.equal(text, "done");
  assert.equal(outputs[0].type, "error-text");
  assert.equal(
    `${outputs.slice(1).flatMap(({ value }) => value.match(/(?<=\t)line \d+/g)).join("\n")}\n`,
    files["/log"],
  );
});
