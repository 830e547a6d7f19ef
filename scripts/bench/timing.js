import process from "node:process";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function sample(work, ms, least) {
  const samples = [];
  for (const end = performance.now() + ms; samples.length < least || performance.now() < end;) {
    samples.push(await timed(work));
  }
  return samples;
}

/** The median of at least 3 runs and 0.7 s, after at least one run and 0.5 s of warming up. */
export async function warmMedian(work) {
  await sample(work, 500, 1);
  return median(await sample(work, 700, 3));
}

export const figure = (value) => value === undefined ? "" : String(Number(value.toPrecision(value < 100 ? 2 : 3)));

export function printTable(title, head, rows) {
  console.log(
    `\n### ${title}\n\n${[head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}`,
  );
}

export const rss = () => process.memoryUsage().rss / 2 ** 20;

/** The longest gap between turns of the event loop, and the most that memory grew. */
export async function watching(work) {
  const before = rss();
  let [last, stall, peak] = [performance.now(), 0, before];
  function look() {
    [stall, peak] = [Math.max(stall, performance.now() - last), Math.max(peak, rss())];
    last = performance.now();
  }
  const timer = setInterval(look, 1);
  await work(look);
  look();
  clearInterval(timer);
  return { stall, grew: peak - before };
}
