import { filetypename } from "magic-bytes.js";

export type RasterFormat = "png" | "jpeg" | "gif" | "webp";

const RASTERS: Record<string, RasterFormat> = { png: "png", jpg: "jpeg", gif: "gif", webp: "webp" };

export function rasterFormatOf(head: Uint8Array): RasterFormat | undefined {
  return filetypename(head).map((type) => RASTERS[type]).find(Boolean);
}
