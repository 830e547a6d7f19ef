// What a successful read tells the model.
import { byteSize, count, plain, quote } from "../base/quote.ts";

const reminder = (text: string): string => `<system-reminder>${text}</system-reminder>`;
const follow = (cursor: string): string => `To continue, pass ${cursor} as file_path.`;

export const emptyFile = (): string => reminder("The file exists but is empty.");

export const emptyNotebook = (): string => reminder("The notebook has no cells.");

export function pastTheEnd(unit: "line" | "cell", offset: number, total: number): string {
  return reminder(`The file has ${count(total, unit)}, so offset ${offset} is past its end.`);
}

export interface Shown {
  unit: "line" | "cell" | "page";
  first: number;
  last: number;
  total: number | null;
  /** The last one was cut short. */
  cut: boolean;
}

function range({ unit, first, last, total, cut }: Shown): string {
  const span = first === last ? `${cut ? "part of " : ""}${unit} ${first}` : `${unit}s ${first}-${last}`;
  return `Showing ${span}${total === null ? "" : ` of ${total}`}.`;
}

export function moreRemains(shown: Shown, cursor: string | undefined): string {
  if (cursor) return `${range(shown)} ${follow(cursor)}`;
  const { unit, last, cut } = shown;
  const next = unit === "page" ? `pages from ${last + 1}` : `offset ${last + 1}`;
  return `${range(shown)} To continue, read the file with ${next}${
    cut ? `, which skips the rest of ${unit} ${last}` : ""
  }.`;
}

export function moreUndrawnText(cursor: string | undefined): string {
  return `Not all of the text fits. ${cursor ? follow(cursor) : "Ask for fewer pages to get more of it."}`;
}

export function unchanged(cursor: string | undefined): string {
  const stub = "This part of the file is unchanged since you read it. If you no longer have it, repeat this call " +
    "to get the content.";
  return cursor ? `${stub} ${follow(cursor)}` : stub;
}

export const realName = (path: string): string => `The file's real name is ${quote(path)}.`;

export function guessedEncoding(encoding: string, extended: boolean): string {
  return `Not valid UTF-8; decoded as ${encoding}, which is a guess${extended ? " (pass encoding to change it)" : ""}.`;
}

export const undecodable = (encoding: string): string => `Bytes that are invalid in ${encoding} are shown as U+FFFD.`;

export function notANotebook(why: "conflict" | "syntax" | "shape" | "encoding"): string {
  const reasons = {
    conflict: "it has merge conflict markers",
    syntax: "it is not valid JSON",
    shape: "its JSON has no list of cells",
    encoding: "some of its bytes cannot be decoded",
  };
  return `Shown as text, not as a notebook: ${reasons[why]}.`;
}

export const richOutput = (type: string): string =>
  type.includes("jupyter.widget") ? "(An interactive widget, not shown.)" : `(${plain(type, 80)} output, not shown.)`;

export const damagedPicture = (): string => "(A picture that is damaged or too large to decode, not shown.)";

export const hiddenPicture = (): string => "(A picture, not shown.)";

const factor = (scale: number): number => Number(scale.toPrecision(3));

export const scaledPicture = (scale: number): string => `(Scaled by ${factor(scale)}.)`;

interface Size {
  width: number;
  height: number;
}

const pixels = ({ width, height }: Size): string => `${width}x${height}`;

export function describedImage(format: string, size: Size, bytes: number): string {
  return `A ${format.toUpperCase()} image of ${pixels(size)} pixels, ${byteSize(bytes)}. It is not shown, ` +
    "because this model does not take images.";
}

export function cropped(crop: Size & { left: number; top: number }, original: Size): string {
  return `Showing the ${pixels(crop)} pixels at x ${crop.left}, y ${crop.top} of ${pixels(original)}.`;
}

/** Below this scale, the ordinary text of a screenshot can no longer be read. */
const LEGIBLE_SCALE = 0.3;

export function scaled(from: Size, to: Size, extended: boolean): string {
  const scale = Math.max(to.width, to.height) / Math.max(from.width, from.height);
  return [
    `Scaled by ${factor(scale)}, from ${pixels(from)} to ${pixels(to)};`,
    `multiply coordinates by ${factor(1 / scale)} to map them back.`,
    scale < LEGIBLE_SCALE && "Text in it may be too small to read.",
    extended && `To zoom in, pass region, such as {"x":0,"y":0,"width":1,"height":${factor(Math.min(scale, 0.5))}}.`,
  ].filter(Boolean).join(" ");
}

export const firstFrame = (): string => "The image is animated; this is its first frame.";

export function ground(grey: number): string {
  return `Transparent parts are shown as ${grey === 255 ? "white" : grey > 100 ? "grey" : "dark grey"}.`;
}

export function drawnSvg(extended: boolean): string {
  return `This SVG was drawn as a picture. For its source, read it with ${extended ? `view "text"` : "offset 1"}.`;
}

export const clippedPages = (pageCount: number): string =>
  `The PDF has only ${count(pageCount, "page")}, so the range was clipped.`;

export const attachedMedia = (type: string, number: number): string => `(See attachment ${number}: ${type}.)`;

export const attachmentsOf = (callId: string): string => `Attachments of tool call ${plain(callId, 100)}:`;
