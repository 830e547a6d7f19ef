import * as failures from "../base/failures.ts";
import { utf8 } from "../base/utf8.ts";
import { type Budget, fit } from "./budget.ts";

/** How many of the pieces of text, each on its own lines, fit beside the notice for stopping there. It may be 0. */
export async function countFitting(
  budget: Budget,
  pieces: readonly string[],
  noticeAt: (count: number) => string | undefined,
): Promise<number> {
  for (let count = pieces.length;;) {
    const body = utf8(pieces.slice(0, count).join("\n"));
    const fits = await fit(budget, body, noticeAt(count));
    if (fits === body.length) return count;
    let length = new TextDecoder().decode(body.subarray(0, fits)).length;
    const most = count - 1;
    for (count = 0; count < most && (length -= pieces[count].length + 1) >= -1;) count++;
    if (count === 0 && most === 0) return 0;
    count ||= 1;
  }
}

/** The same, where a page with none of them is no use. */
export async function countFittingSome(...args: Parameters<typeof countFitting>): Promise<number> {
  const count = await countFitting(...args);
  if (count === 0 && args[1].length > 0) throw failures.limitsTooSmall();
  return count;
}
