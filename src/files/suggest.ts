// What a missing path may have meant. Nothing here names a path that `permit` refuses.
import { distance } from "fastest-levenshtein";
import type { FileSystem } from "./file_system.ts";
import type { Paths } from "./paths.ts";

export interface Search {
  fileSystem: FileSystem;
  paths: Paths;
  cwd?: string;
  signal?: AbortSignal;
  /** The real path, if the path may be read. */
  permit(path: string): Promise<string | undefined>;
  pace(): Promise<void> | undefined;
}

const MAX_SUGGESTIONS = 3;
/** Each candidate costs a permission check and, on remote storage, a request. */
const MAX_CANDIDATES = 12;

/** Folds what people cannot tell apart or cannot type: Unicode form, kinds of space and kinds of quote. */
function looks(name: string): string {
  if (/^[ -~]*$/.test(name)) return name;
  return name.normalize("NFC").replace(/\p{Zs}/gu, " ").replace(/[‘’‚‛ʼ′]/g, "'").replace(/[“”„‟″]/g, '"');
}

export async function namesIn(directory: string, { fileSystem }: Search): Promise<string[]> {
  try {
    return await fileSystem.list?.(await fileSystem.realPath?.(directory) ?? directory) ?? [];
  } catch {
    return [];
  }
}

export async function existing(candidates: string[], search: Search, most: number): Promise<string[]> {
  const found: string[] = [];
  for (const path of [...new Set(candidates)].slice(0, MAX_CANDIDATES)) {
    const real = await search.permit(path).catch(() => undefined);
    const opened = real && await search.fileSystem.open(real, { signal: search.signal }).catch(() => undefined);
    if (typeof opened === "object") await opened.close();
    if (opened && found.push(path) === most) break;
  }
  return found;
}

async function spellings(path: string, search: Search): Promise<string[]> {
  const { paths } = search;
  const parent = paths.dirname(path);
  if (parent === path) return [path];
  const name = paths.basename(path);
  const wanted = looks(name);
  const found: string[] = [];
  for (const directory of await spellings(parent, search)) {
    const listed = /[^!#-&(-~]/.test(name) ? await namesIn(directory, search) : [];
    const names = listed.filter((other) => looks(other) === wanted);
    for (const other of names.length ? names : [name]) found.push(paths.join(directory, other));
  }
  return found.slice(0, MAX_CANDIDATES);
}

/** The readable paths that look the same as `path`, in its folders' names too. */
export async function lookAlikes(path: string, search: Search): Promise<string[]> {
  return existing((await spellings(path, search)).filter((other) => other !== path), search, MAX_SUGGESTIONS);
}

async function similarNames(path: string, search: Search): Promise<string[]> {
  const { paths } = search;
  const directory = paths.dirname(path);
  const stemOf = (name: string): string => name.slice(0, name.length - paths.extname(name).length);
  const wanted = looks(paths.basename(path)).toLowerCase();
  const stem = stemOf(wanted);
  const reach = stem.length > 3 ? 2 : 1;

  const scored: { name: string; score: number }[] = [];
  for (const [index, name] of (await namesIn(directory, search)).entries()) {
    if (index % 1024 === 0) await search.pace();
    const other = looks(name).toLowerCase();
    const edits = Math.abs(other.length - wanted.length) > reach ? Infinity : distance(other, wanted);
    const score = edits && other.startsWith(stem) && stemOf(other) === stem ? 0.5 : edits;
    if (score <= reach) scored.push({ name, score });
  }
  scored.sort((a, b) => a.score - b.score || (a.name < b.name ? -1 : 1));
  return scored.slice(0, MAX_CANDIDATES).map(({ name }) => paths.join(directory, name));
}

/** The longest tail of `path` that exists under the working directory, then similar names beside it. */
export async function suggestions(path: string, search: Search): Promise<string[]> {
  const { paths, cwd } = search;
  const segments = path.split(paths.separator).slice(1).slice(-MAX_CANDIDATES);
  const tails = cwd === undefined || !search.fileSystem.list
    ? []
    : segments.map((_, index) => paths.join(cwd, ...segments.slice(index)));
  const moved = await existing(tails, search, 1);
  const similar = await existing(await similarNames(path, search), search, MAX_SUGGESTIONS);
  return [...new Set([...moved, ...similar])].slice(0, MAX_SUGGESTIONS);
}

/** The few of `names` that are most like `wanted`: in another case, in another folder, or a few edits away. */
export function nearestNames(wanted: string, names: readonly string[]): string[] {
  const folded = (name: string): string => looks(name).toLowerCase();
  const lastOf = (name: string): string => name.slice(name.lastIndexOf("/") + 1);
  const target = folded(wanted);
  const reach = Math.max(2, target.length >> 3);
  const scored = names.map((name) => {
    const other = folded(name);
    const edits = Math.abs(other.length - target.length) > reach ? Infinity : distance(other, target);
    return { name, score: edits && lastOf(other) === lastOf(target) ? 0.5 : edits };
  });
  const near = scored.filter(({ score }) => score <= reach).sort((a, b) => a.score - b.score);
  return near.slice(0, MAX_SUGGESTIONS).map(({ name }) => name);
}
