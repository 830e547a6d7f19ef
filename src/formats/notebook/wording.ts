import { plain } from "../../base/quote.ts";
import { reminder } from "../../paging/notices.ts";

export const emptyNotebook = (): string => reminder("The notebook has no cells.");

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
