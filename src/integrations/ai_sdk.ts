/**
 * The tool, ready for the AI SDK's `tools`.
 *
 * @module
 */
import type { Block, CallResult } from "../base/results.ts";
import type { ReadTool } from "../tool/tool.ts";

/** A part of the output that the model is sent. */
export type AiSdkContent =
  | { type: "text"; text: string }
  | { type: "file"; mediaType: string; filename?: string; data: { type: "data"; data: string } };

/** A tool in the AI SDK's shape. */
export interface AiSdkTool {
  /** The tool's description. */
  description: string;
  /** A Standard Schema. It lets everything through, so that wrong arguments get the tool's own advice. */
  inputSchema: {
    "~standard": {
      version: 1;
      vendor: string;
      validate(value: unknown): { value: unknown };
      jsonSchema: { input(): Record<string, unknown>; output(): Record<string, unknown> };
    };
  };
  /** Reads. A failure is a result, not an exception. */
  execute(input: unknown, options: { abortSignal?: AbortSignal }): Promise<CallResult>;
  /** Turns a result into what the model is sent. */
  toModelOutput(
    call: { output: CallResult },
  ): { type: "error-text" | "text"; value: string } | { type: "content"; value: AiSdkContent[] };
}

function convert(block: Block): AiSdkContent {
  if (block.type === "text") return block;
  const name = block.type === "document" && { filename: block.name };
  return { type: "file", mediaType: block.mediaType, ...name, data: { type: "data", data: block.base64 } };
}

/** Wraps the tool. If it serves several conversations, wrap it once for each, with that conversation's id. */
export function toAiSdkTool(tool: ReadTool, { conversation }: { conversation?: string } = {}): AiSdkTool {
  const schema = (): Record<string, unknown> => structuredClone(tool.inputSchema);
  return {
    description: tool.description,
    inputSchema: {
      "~standard": {
        version: 1,
        vendor: "theus",
        validate: (value) => ({ value }),
        jsonSchema: { input: schema, output: schema },
      },
    },
    execute: (input, { abortSignal }) => tool.call(input, { conversation, signal: abortSignal }),
    toModelOutput({ output: { content, isError } }) {
      const [first] = content;
      // Some providers turn a list of parts into JSON, so lone text goes as text.
      if (content.length === 1 && first.type === "text") {
        return { type: isError ? "error-text" : "text", value: first.text };
      }
      return { type: "content", value: content.map(convert) };
    },
  };
}
