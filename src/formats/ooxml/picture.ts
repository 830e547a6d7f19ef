import { ReadError } from "../../base/errors.ts";
import { type Block, phrase, pictureLabel } from "../markdown/blocks.ts";
import type { Package } from "./package.ts";

export interface Gallery {
  parts: Package;
  /** The paths of the pictures so far. If it is given, a picture that comes again is only named. */
  shown?: Set<string>;
}

/** A line that holds the picture's place, and the picture if it is in the package. */
export function pictureBlocks(
  { parts, shown }: Gallery,
  { target = "", external = false },
  alt: string | undefined,
): Block[] {
  if (external) return [pictureLabel(alt, `picture at ${phrase(target, 500)}, not fetched`)];
  const size = parts.sizeOf(target);
  if (size === undefined) return [pictureLabel(alt, "picture that is not in the file")];
  if (size > parts.context.limits.maxHeldBytes) {
    return [pictureLabel(alt, "picture over the limit maxHeldBytes, not shown")];
  }
  if (shown?.has(target)) return [pictureLabel(alt, "picture shown earlier")];
  shown?.add(target);
  return [pictureLabel(alt), { picture: () => parts.bytes(target).catch(noneIfDamaged) }];
}

/** No bytes make a note in the picture's place, so that the text round it can still be read. */
export function noneIfDamaged(error: unknown): Uint8Array {
  if (error instanceof ReadError && error.code === "invalid_document") return new Uint8Array();
  throw error;
}
