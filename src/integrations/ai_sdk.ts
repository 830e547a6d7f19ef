/**
 * The tool, ready for the `tools` of AI SDK 6 and 7.
 *
 * @module
 */
import type { CallResult } from "../base/results.ts";
import { type MediaBlock, splitMedia } from "./blocks.ts";
import type { CallableTool } from "../tool/tool.ts";

export { type AiSdkStep, moveMedia } from "./move_media.ts";

/** A part of the output that the model is sent, in the form that both versions take. */
export type AiSdkContent =
  | { type: "text"; text: string }
  | { type: "image-data"; mediaType: string; data: string }
  | { type: "file-data"; mediaType: string; filename: string; data: string };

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

function forBothVersions(block: MediaBlock): AiSdkContent {
  const { mediaType, base64: data } = block;
  return block.type === "image"
    ? { type: "image-data", mediaType, data }
    : { type: "file-data", mediaType, filename: block.name, data };
}

/** Version 7 logs a warning for the older form, and version 6 drops this one, whose type it does not have. */
function forVersion7(block: MediaBlock): AiSdkContent {
  const { data, ...part } = forBothVersions(block) as { data: string };
  return { ...part, type: "file", data: { type: "data", data } } as unknown as AiSdkContent;
}

/** Wraps the tool. If it serves several conversations, wrap it once for each, with that conversation's id. */
export function toAiSdkTool(tool: CallableTool, { conversation }: { conversation?: string } = {}): AiSdkTool {
  const schema = (): Record<string, unknown> => structuredClone(tool.inputSchema);
  let convert = forBothVersions;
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
    execute(input, options) {
      // Version 6 calls this option `experimental_context`.
      if ("context" in options) convert = forVersion7;
      return tool.call(input, { conversation, signal: options.abortSignal });
    },
    toModelOutput({ output }) {
      const { text, media } = splitMedia(output);
      // Some providers turn a list of parts into JSON, so lone text goes as text.
      if (!media.length) return { type: output.isError ? "error-text" : "text", value: text };
      // Before Gemini 3, each text part becomes an answer, and a call must have exactly one.
      return { type: "content", value: [{ type: "text", text }, ...media.map(convert)] };
    },
  };
}
