import type { Fit, Rectangle, Size } from "./types.ts";
import type { Region } from "../base/input.ts";

/** A model sees a picture as patches of this many pixels a side, one token each. */
const PATCH = 28;

/** Some providers refuse a picture with a shorter side, or with sides in a greater ratio. */
const [MIN_SIDE, MAX_RATIO] = [32, 200];
/** A zoom is enlarged to this length, but by no more than this factor, past which it is only a blur. */
const [ZOOM_EDGE, MAX_ZOOM] = [768, 8];

export const isSameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;

/** The size with whatever margin a provider needs. */
export function framed({ width, height }: Size, { maxEdge }: Fit): Size {
  const least = Math.max(Math.min(MIN_SIDE, maxEdge), Math.ceil(Math.max(width, height) / MAX_RATIO));
  return { width: Math.max(width, least), height: Math.max(height, least) };
}

/** The largest size of the same shape, and no larger, that is within the edge and token budgets. */
export function fitted({ width, height }: Size, fit: Fit): Size {
  const { maxEdge, maxTokens } = fit;
  const long = Math.max(width, height);
  const at = (edge: number): Size => ({
    width: Math.max(1, Math.round(width * edge / long)),
    height: Math.max(1, Math.round(height * edge / long)),
  });
  let [low, high] = [1, Math.min(Math.ceil(long), maxEdge)];
  while (low < high) {
    const edge = Math.ceil((low + high) / 2);
    const size = framed(at(edge), fit);
    if (Math.ceil(size.width / PATCH) * Math.ceil(size.height / PATCH) <= maxTokens) low = edge;
    else high = edge - 1;
  }
  return at(low);
}

/** The size to show a picture at. A tiny one, or a zoom, is enlarged by a whole factor as far as the budgets allow. */
export function shownSize(size: Size, fit: Fit, zoomed = false): Size {
  const { width, height } = size;
  const forZoom = zoomed ? Math.min(MAX_ZOOM, ZOOM_EDGE / Math.max(width, height)) : 1;
  for (let factor = Math.ceil(Math.max(forZoom, MIN_SIDE / Math.min(width, height))); factor > 1; factor--) {
    const enlarged = { width: width * factor, height: height * factor };
    if (isSameSize(fitted(enlarged, fit), enlarged)) return enlarged;
  }
  return fitted(size, fit);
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

export const scaleOf = (from: Size, to: Size): number =>
  Math.max(to.width, to.height) / Math.max(from.width, from.height);

/** At this scale, text is as good as whole. */
const SHARP_SCALE = 0.75;

/** The first of the equal tiles that a crop must be cut into, at least two, for each to be shown sharp. */
export function firstTile(original: Size, crop: Rectangle, fit: Fit): Region {
  let [columns, rows] = [1, 1];
  let tile: Size = crop;
  do {
    if (tile.width > tile.height) columns += Math.ceil(columns / 16);
    else rows += Math.ceil(rows / 16);
    tile = { width: Math.ceil(crop.width / columns), height: Math.ceil(crop.height / rows) };
  } while (scaleOf(tile, fitted(tile, fit)) < SHARP_SCALE);
  return {
    x: crop.left / original.width,
    y: crop.top / original.height,
    width: tile.width / original.width,
    height: tile.height / original.height,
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
