import type { Block, CallResult } from "../base/results.ts";
import { attachedMedia } from "../paging/notices.ts";

export type MediaBlock = Exclude<Block, { type: "text" }>;

export function dataUrl({ mediaType, base64 }: MediaBlock): string {
  return `data:${mediaType};base64,${base64}`;
}

/** For providers that take a result's text and its media apart. The text says where each attachment belongs. */
export function splitMedia({ content }: CallResult): { text: string; media: MediaBlock[] } {
  const media: MediaBlock[] = [];
  const text = content.map((block) =>
    block.type === "text" ? block.text : attachedMedia(block.type, media.push(block))
  );
  return { text: text.join("\n"), media };
}
