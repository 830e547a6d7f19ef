import type { Fit, Rectangle, Size } from "./types.ts";
import type { Region } from "../base/input.ts";

/** A model sees a picture as patches of this many pixels a side, one token each. */
const PATCH = 28;

/** The largest size of the same shape, and no larger, that is within the edge and token budgets. */
export function fitted({ width, height }: Size, { maxEdge, maxTokens }: Fit): Size {
  const long = Math.max(width, height);
  const at = (edge: number): Size => ({
    width: Math.max(1, Math.round(width * edge / long)),
    height: Math.max(1, Math.round(height * edge / long)),
  });
  let [low, high] = [1, Math.min(Math.ceil(long), maxEdge)];
  while (low < high) {
    const edge = Math.ceil((low + high) / 2);
    const size = at(edge);
    if (Math.ceil(size.width / PATCH) * Math.ceil(size.height / PATCH) <= maxTokens) low = edge;
    else high = edge - 1;
  }
  return at(low);
}

export const WHOLE: Region = { x: 0, y: 0, width: 1, height: 1 };

/** The pixels of a region, clipped to the picture: at least one. */
export function cropOf(size: Size, { x, y, width, height }: Region = WHOLE): Rectangle {
  const left = Math.min(Math.round(x * size.width), size.width - 1);
  const top = Math.min(Math.round(y * size.height), size.height - 1);
  return {
    left,
    top,
    width: Math.max(1, Math.round(Math.min(1, x + width) * size.width) - left),
    height: Math.max(1, Math.round(Math.min(1, y + height) * size.height) - top),
  };
}

/** How to get from upright to stored coordinates under an EXIF orientation: swap the axes, then mirror them. */
export interface Turn {
  swap: boolean;
  mirrorX: boolean;
  mirrorY: boolean;
}

export function turnOf(orientation = 1): Turn {
  return {
    swap: [5, 6, 7, 8].includes(orientation),
    mirrorX: [2, 3, 7, 8].includes(orientation),
    mirrorY: [3, 4, 6, 7].includes(orientation),
  };
}

export const isTurned = ({ swap, mirrorX, mirrorY }: Turn): boolean => swap || mirrorX || mirrorY;

/** An upright size as it is stored, or a stored one upright. */
export function turned({ width, height }: Size, { swap }: Turn): Size {
  return swap ? { width: height, height: width } : { width, height };
}

/** Where an upright region lies in the stored picture. */
export function storedRegion(region: Region, { swap, mirrorX, mirrorY }: Turn): Region {
  const across = [region.x, Math.min(region.width, 1 - region.x)];
  const down = [region.y, Math.min(region.height, 1 - region.y)];
  const [[x, width], [y, height]] = swap ? [down, across] : [across, down];
  return { x: mirrorX ? Math.max(0, 1 - x - width) : x, y: mirrorY ? Math.max(0, 1 - y - height) : y, width, height };
}
