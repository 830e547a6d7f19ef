/**
 * The tool and its results in the shapes of the Gemini API.
 *
 * @module
 */
import type { InputSchema } from "../tool/input.ts";
import type { CallResult } from "../base/results.ts";
import type { ReadTool } from "../tool/tool.ts";
import { splitMedia } from "./blocks.ts";

/** An entry of a request's `tools`. */
export interface GeminiTool {
  /** The one function. */
  functionDeclarations: { name: string; description: string; parametersJsonSchema: InputSchema }[];
}

/** A part for the next user turn. */
export interface GeminiResponsePart {
  /** The text goes in `response`, and any media in `parts`. */
  functionResponse: {
    id?: string;
    name: string;
    response: { output: string } | { error: string };
    parts?: { inlineData: { mimeType: string; data: string } }[];
  };
}

/** The tool's definition. */
export function toGeminiTool({ name, description, inputSchema }: ReadTool): GeminiTool {
  return { functionDeclarations: [{ name, description, parametersJsonSchema: inputSchema }] };
}

/** The answer to one `functionCall`. */
export function toGeminiResponse(
  { id, name = "Read" }: { id?: string; name?: string },
  result: CallResult,
): GeminiResponsePart {
  const { text, media } = splitMedia(result);
  const parts = media.map(({ mediaType, base64 }) => ({ inlineData: { mimeType: mediaType, data: base64 } }));
  const response = result.isError ? { error: text } : { output: text };
  return { functionResponse: { ...id && { id }, name, response, ...parts.length > 0 && { parts } } };
}
