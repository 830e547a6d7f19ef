// A page that ends where the notebook does. If the cells that were asked for do not fit, the earliest go.
import { limitsTooSmall } from "../../base/failures.ts";
import { fitsWhole } from "../../paging/sections.ts";
import { type CellPage, gather, noticeFor, pageFrom, type PagePlan } from "./page.ts";
import { type Spot, startOfCell, textAt } from "./spots.ts";

async function reachesEnd(plan: PagePlan, start: Spot): Promise<boolean> {
  const { placed, after } = await gather(plan, start);
  return after.cell > plan.lastCell && fitsWhole(plan.reading.budget, placed, noticeFor(plan, start, placed, after));
}

/** The earliest of the spots from `low` up to `high` that a page can start at and reach the end. */
async function earliest(
  plan: PagePlan,
  [low, high]: [number, number],
  spotAt: (index: number) => Spot,
): Promise<Spot | undefined> {
  let found: Spot | undefined;
  // All that was asked for usually fits.
  for (let index = low; low < high; index = (low + high) >> 1) {
    const spot = spotAt(index);
    if (await reachesEnd(plan, spot)) [found, high] = [spot, index];
    else low = index + 1;
  }
  return found;
}

/** The start of a cell, or else of one of the last cell's parts, or else of a line or character in its last part. */
async function startOfTail(plan: PagePlan, wanted: number): Promise<Spot | undefined> {
  const { reading, notebook, lastCell } = plan;
  const whole = await earliest(plan, [wanted, lastCell + 1], (cell) => startOfCell(reading, cell));
  if (whole) return whole;

  const cell = await notebook.cell(lastCell);
  const atPart = (part: number): Spot => ({ ...startOfCell(reading, lastCell), part });
  const parts = await earliest(plan, [1, cell.parts.length], atPart);
  if (parts) return parts;

  const last = atPart(cell.parts.length - 1);
  const { text } = textAt(reading, cell, last);
  const first = Math.max(1, text.length - reading.budget.maxBytes);
  return earliest(plan, [first, text.length], (char) => {
    const line = text.indexOf("\n", char - 1) + 1;
    const isNear = line > 0 && line - char < (text.length - char) / 2;
    return { ...last, char: isNear ? line : char + Number(/[\udc00-\udfff]/.test(text[char])) };
  });
}

export async function tailPage(plan: PagePlan, wanted: number): Promise<CellPage> {
  let start = await startOfTail(plan, wanted);
  while (start) {
    const page = await pageFrom(plan, start);
    if (page.next.cell > plan.lastCell) return page;
    // The size of pictures is known only once they are decoded.
    const { from, cell } = page.placed.find(({ picture }) => picture) ?? page.placed.at(-1)!;
    if (from.cell < plan.lastCell) start = startOfCell(plan.reading, from.cell + 1);
    else start = from.part + 1 < cell.parts.length ? { ...from, part: from.part + 1, char: 0 } : undefined;
  }
  throw limitsTooSmall();
}
