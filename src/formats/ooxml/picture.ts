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
  if (parts.sizeOf(target) === undefined) return [pictureLabel(alt, "picture that is not in the file")];
  if (shown?.has(target)) return [pictureLabel(alt, "picture shown earlier")];
  shown?.add(target);
  return [pictureLabel(alt), { picture: () => parts.bytes(target) }];
}
