import { plain } from "../base/quote.ts";
import type { Block, CallResult } from "../base/results.ts";

export type MediaBlock = Exclude<Block, { type: "text" }>;

export function dataUrl({ mediaType, base64 }: MediaBlock): string {
  return `data:${mediaType};base64,${base64}`;
}

/** For providers that take a result's text and its media apart. The text says where each attachment belongs. */
export function splitMedia({ content }: CallResult): { text: string; media: MediaBlock[] } {
  const media: MediaBlock[] = [];
  const text = content.map((block) =>
    block.type === "text" ? block.text : `(See attachment ${media.push(block)}: ${block.type}.)`
  );
  return { text: text.join("\n"), media };
}

/** Heads the media of one call, where it travels apart from the call's answer. */
export const attachmentsOf = (call: string): string => `Attachments of tool call ${plain(call, 100)}:`;
