/**
 * The tool and its results in the shapes of OpenAI's Responses and Chat Completions APIs.
 *
 * @module
 */
import type { InputSchema } from "../tool/description.ts";
import type { Block, CallResult } from "../base/results.ts";
import { attachmentsOf, dataUrl, type MediaBlock, splitMedia } from "./blocks.ts";
import type { CallableTool } from "../tool/tool.ts";

/** A function definition that is valid in strict mode. */
export interface OpenAIFunction {
  /** The tool's name. */
  name: string;
  /** Its description. */
  description: string;
  /** Its arguments: all required, and the optional ones nullable. */
  parameters: InputSchema;
  /** Asks for arguments that keep to the schema. */
  strict: true;
}

/** A part of a `function_call_output`. */
export type ResponsesContent =
  | { type: "input_text"; text: string }
  | { type: "input_image"; image_url: string; detail: "high" }
  | { type: "input_file"; filename: string; file_data: string };

/** An item for the next request's `input`. */
export interface ResponsesOutput {
  /** The kind of item. */
  type: "function_call_output";
  /** The `call_id` of the `function_call` item. */
  call_id: string;
  /** What was read, or the error. */
  output: ResponsesContent[];
}

/** A part of the user message that carries media. */
export type ChatContent =
  | { type: "text"; text: string }
  | { type: "image_url"; image_url: { url: string; detail: "high" } }
  | { type: "file"; file: { filename: string; file_data: string } };

/** A message for the next Chat Completions request. */
export type ChatMessage =
  | { role: "tool"; tool_call_id: string; content: string }
  | { role: "user"; content: ChatContent[] };

type Schema = Record<string, unknown>;

/** Strict mode requires every property of every object, so the optional ones become nullable. */
function toStrict(schema: Schema): Schema {
  if (schema.type === "array") return { ...schema, items: toStrict(schema.items as Schema) };
  if (schema.type !== "object") return schema;
  const { properties, required = [] } = schema as InputSchema;
  const entries = Object.entries(properties).map(([key, property]) => {
    if (required.includes(key)) return [key, toStrict(property)];
    const { description, ...rest } = toStrict(property);
    return [key, { ...description !== undefined && { description }, anyOf: [rest, { type: "null" }] }];
  });
  return { ...schema, properties: Object.fromEntries(entries), required: Object.keys(properties) };
}

function toFunction({ name, description, inputSchema }: CallableTool): OpenAIFunction {
  return { name, description, parameters: toStrict(inputSchema) as InputSchema, strict: true };
}

/** The tool's definition for the Responses API. */
export function toResponsesTool(tool: CallableTool): { type: "function" } & OpenAIFunction {
  return { type: "function", ...toFunction(tool) };
}

function toResponsesContent(block: Block): ResponsesContent {
  if (block.type === "text") return { type: "input_text", text: block.text };
  return block.type === "image"
    ? { type: "input_image", image_url: dataUrl(block), detail: "high" }
    : { type: "input_file", filename: block.name, file_data: dataUrl(block) };
}

/** The answer to one `function_call` item. */
export function toResponsesOutput(callId: string, { content }: CallResult): ResponsesOutput {
  return { type: "function_call_output", call_id: callId, output: content.map(toResponsesContent) };
}

/** The tool's definition for the Chat Completions API. */
export function toChatTool(tool: CallableTool): { type: "function"; function: OpenAIFunction } {
  return { type: "function", function: toFunction(tool) };
}

function toChatContent(block: MediaBlock): ChatContent {
  return block.type === "image"
    ? { type: "image_url", image_url: { url: dataUrl(block), detail: "high" } }
    : { type: "file", file: { filename: block.name, file_data: dataUrl(block) } };
}

/**
 * The answers to one turn's calls of this tool. Tool messages hold only text, so any media follows in one user
 * message; put the answers of other tools first.
 */
export function toChatMessages(calls: { id: string; result: CallResult }[]): ChatMessage[] {
  const attached: ChatContent[] = [];
  const messages = calls.map(({ id, result }): ChatMessage => {
    const { text, media } = splitMedia(result);
    if (media.length) attached.push({ type: "text", text: attachmentsOf(id) }, ...media.map(toChatContent));
    return { role: "tool", tool_call_id: id, content: text };
  });
  return attached.length ? [...messages, { role: "user", content: attached }] : messages;
}
