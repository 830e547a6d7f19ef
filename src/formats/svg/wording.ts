import { ReadError } from "../../base/errors.ts";
import { reason } from "../../base/failures.ts";

export function invalidSvg(cause: unknown): ReadError {
  const message = `The SVG cannot be drawn (${reason(cause)}). Read it with offset 1 to see its source.`;
  return new ReadError("invalid_image", message, { cause });
}

export function drawnSvg(extended: boolean): string {
  return `This SVG was drawn as a picture. For its source, read it with ${extended ? `view "text"` : "offset 1"}.`;
}
