// The library, warm and cold, beside its peers.
import { ask, RUNTIMES } from "./processes.js";
import { figure, median, printTable } from "./timing.js";

const OURS = Object.keys(RUNTIMES);
const time = (runtime, name, mode, rows) => ask(runtime, "contender.js", name, mode, JSON.stringify(rows));

/** Fills in each row's `results`, by contender. */
function measure(rows, timeRows) {
  for (const row of rows) row.results = {};
  const record = (name, some, results) => some.forEach((row, index) => row.results[name] = results[index]);
  for (const peer of new Set(rows.flatMap((row) => row.peers))) {
    const some = rows.filter((row) => row.peers.includes(peer));
    record(peer, some, timeRows("Node 26", peer, some));
  }
  for (const row of rows) row.edge = row.sameSize ? row.results["qwen-code"].edge : undefined;
  for (const runtime of OURS) record(runtime, rows, timeRows(runtime, "ours", rows));
}

export function fastestPeer({ peers, results }) {
  return peers.toSorted((a, b) => results[a].ms - results[b].ms)[0];
}

function report(title, rows) {
  const head = ["work", ...OURS, "peers", "ratio to the fastest", "floor", "slowest runtime over best"];
  printTable(
    title,
    head,
    rows.map((row) => {
      const { name, results, peers, floor } = row;
      const against = row.against ?? fastestPeer({ results, peers: peers.filter((peer) => peer !== "mcp-fs") });
      const ours = OURS.map((runtime) => results[runtime].ms);
      const [best, worst] = [Math.min(...ours), Math.max(...ours)];
      const ratios = (peer) => `${figure(results[peer].ms / worst)}–${figure(results[peer].ms / best)}`;
      const bytes = results.pdftoppm &&
        `; ${figure(results.pdftoppm.bytes / 1000)} KB to our ${figure(results.Deno.bytes / 1000)}`;
      return [
        name,
        ...ours.map(figure),
        peers.map((peer) => `${peer} ${figure(results[peer].ms)}`).join(", ") + (bytes ?? ""),
        peers.length ? ratios(fastestPeer(row)) : "",
        floor ? `${floor} × ${against}: ${ratios(against)}${results[against].ms / worst < floor ? " SHORT" : ""}` : "",
        figure(worst / best),
      ];
    }),
  );
}

export function warm(rows) {
  measure(rows, (runtime, name, some) => time(runtime, name, "warm", some));
  report("Library, warm (ms)", rows);
}

export function cold(rows) {
  const first = (runtime, name, row) => {
    const runs = Array.from({ length: 5 }, () => time(runtime, name, "cold", [row])[0]);
    return { ...runs[0], ms: median(runs.map(({ ms }) => ms)) };
  };
  measure(rows, (runtime, name, some) => some.map((row) => first(runtime, name, row)));
  report("Library, import and first read in a new process (ms)", rows);
}
