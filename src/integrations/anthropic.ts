/**
 * The tool and its results in the shapes of Anthropic's Messages API.
 *
 * @module
 */
import type { InputSchema } from "../tool/description.ts";
import type { Block, CallResult, ImageMediaType } from "../base/results.ts";
import type { CallableTool } from "../tool/tool.ts";

/** An entry of a request's `tools`. */
export interface AnthropicTool {
  /** The tool's name. */
  name: string;
  /** Its description. */
  description: string;
  /** Its arguments. */
  input_schema: InputSchema;
}

/** A block inside a `tool_result`. */
export type AnthropicContent =
  | { type: "text"; text: string }
  | { type: "image"; source: { type: "base64"; media_type: ImageMediaType; data: string } }
  | { type: "document"; title: string; source: { type: "base64"; media_type: "application/pdf"; data: string } };

/** A block for the next user message. */
export interface AnthropicToolResult {
  /** The kind of block. */
  type: "tool_result";
  /** The `id` of the `tool_use` block. */
  tool_use_id: string;
  /** What was read, or the error. */
  content: AnthropicContent[];
  /** Whether the read failed. */
  is_error: boolean;
}

/** The tool's definition. */
export function toAnthropicTool({ name, description, inputSchema }: CallableTool): AnthropicTool {
  return { name, description, input_schema: inputSchema };
}

function convert(block: Block): AnthropicContent {
  if (block.type === "text") return block;
  const source = { type: "base64", data: block.base64 } as const;
  return block.type === "image"
    ? { type: "image", source: { ...source, media_type: block.mediaType } }
    : { type: "document", title: block.name, source: { ...source, media_type: block.mediaType } };
}

/** The answer to one `tool_use` block. */
export function toAnthropicResult(toolUseId: string, { content, isError }: CallResult): AnthropicToolResult {
  return { type: "tool_result", tool_use_id: toolUseId, content: content.map(convert), is_error: isError };
}
