/**
 * The tool and its results in the shapes of the Gemini API.
 *
 * @module
 */
import type { InputSchema } from "../tool/description.ts";
import type { CallResult } from "../base/results.ts";
import { attachmentsOf, splitMedia } from "./blocks.ts";
import type { CallableTool } from "../tool/tool.ts";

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

/** A part for the next user turn: an answer, or media that follows the answers, or its heading. */
export type GeminiPart = GeminiResponsePart | { text: string } | { inlineData: { mimeType: string; data: string } };

/** The tool's definition. */
export function toGeminiTool({ name, description, inputSchema }: CallableTool): GeminiTool {
  return { functionDeclarations: [{ name, description, parametersJsonSchema: inputSchema }] };
}

/** The answer to one `functionCall`, for Gemini 3 and later. */
export function toGeminiResponse(
  { id, name = "Read" }: { id?: string; name?: string },
  result: CallResult,
): GeminiResponsePart {
  const { text, media } = splitMedia(result);
  const parts = media.map(({ mediaType, base64 }) => ({ inlineData: { mimeType: mediaType, data: base64 } }));
  const response = result.isError ? { error: text } : { output: text };
  return { functionResponse: { ...id && { id }, name, response, ...parts.length > 0 && { parts } } };
}

/**
 * The answers to one turn's calls, for any `model`. Before Gemini 3 an answer cannot hold media, so it follows the last
 * answer; put the answers of other tools first.
 */
export function toGeminiParts(
  calls: { call: { id?: string; name?: string }; result: CallResult }[],
  { model }: { model: string },
): GeminiPart[] {
  const answers = calls.map(({ call, result }) => toGeminiResponse(call, result));
  if (!/gemini-(live-)?[12]\./.test(model)) return answers;
  const attached: GeminiPart[] = [];
  const bare = answers.map(({ functionResponse: { parts, ...functionResponse } }, index) => {
    // These models may give a call no id.
    if (parts) attached.push({ text: attachmentsOf(functionResponse.id ?? String(index + 1)) }, ...parts);
    return { functionResponse };
  });
  return [...bare, ...attached];
}
