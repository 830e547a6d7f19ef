import { ReadError } from "../../base/errors.ts";
import { reason } from "../../base/failures.ts";
import { quote } from "../../base/quote.ts";
import type { Gaps } from "./jobs.ts";

export function invalidSvg(cause: unknown): ReadError {
  const message = `The SVG cannot be drawn (${reason(cause)}). Read it with offset 1 to see its source.`;
  return new ReadError("invalid_image", message, { cause });
}

export function drawnSvg(extended: boolean): string {
  return `This SVG was drawn as a picture. For its source, read it with ${extended ? `view "text"` : "offset 1"}.`;
}

function listed(items: string[], shown: number): string {
  const rest = items.length - shown;
  return items.slice(0, shown).map((item) => quote(item, 200)).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export const labelsOf = ({ undrawn, html }: Gaps): string[] => [...new Set([...undrawn, ...html])];

/** What the picture lacks, with the first `shown` of the labels that it may not show well. */
export function gapsIn(gaps: Gaps, shown: number): string {
  const { undrawn, html, links, variables } = gaps;
  return [
    links.length && `Pictures that it refers to are not drawn: ${listed(links, 3)}.`,
    variables.length && `Colours may be wrong, as these CSS variables have no one value: ${listed(variables, 3)}.`,
    html.length && "Its HTML labels are drawn without their styles.",
    undrawn.length && "Some characters are drawn as boxes, as no font has them.",
    shown && `Those labels: ${listed(labelsOf(gaps), shown)}.`,
  ].filter(Boolean).join(" ");
}

export const incompleteSvg = (): string => "Some characters or linked pictures in an SVG could not be drawn.";
