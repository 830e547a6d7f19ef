// Paths as they come out of terminals, editors, browsers and models.
import type { Source } from "./source.ts";
import { existing, namesIn, type Search } from "./suggest.ts";

export interface Pasted {
  path: string;
  range?: Source["range"];
}

const QUOTED = /^(["'`])(.+)\1$|^[<“‘](.+)[>”’]$/s;
const LINE_SUFFIX = /^(.+?)(?::(\d{1,12})(?:-(\d{1,12})|:\d+)?:?|#L(\d{1,12})(?:C\d+)?(?:-L?(\d{1,12})(?:C\d+)?)?)$/s;
const SHELL_DRIVE = /^(?:\/mnt|\/cygdrive)?\/([a-z])(?=\/)/i;
const CJK = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー]";
const SPACE_BY_CJK = new RegExp(`(?<=${CJK}) +|(?<! ) +(?=${CJK})`, "gu");
const HAS_CJK = new RegExp(CJK, "u");

function unquoted(text: string): string {
  const [, , plain, bracketed] = QUOTED.exec(text.trim()) ?? [];
  return plain ?? bracketed ?? text.trim();
}

function withoutScheme(text: string, windows: boolean): string {
  const path = /^file:(?:\/\/(?:localhost)?)?(\/(?!\/).*)$/is.exec(text)?.[1];
  if (path === undefined) return text;
  try {
    return decodeURIComponent(windows ? path.replace(/^\/(?=[a-z](:|%3a))/i, "") : path);
  } catch {
    // A % that starts no escape is part of the name.
    return path;
  }
}

function withRange(text: string): Pasted[] {
  const [, path, ...numbers] = LINE_SUFFIX.exec(text) ?? [];
  const [first, last] = numbers.filter(Boolean).map(Number);
  return path
    ? [{ path: unquoted(path), range: { offset: first, ...last >= first && { limit: last - first + 1 } } }]
    : [];
}

/** Models put spaces between CJK and other characters, and leave out ones that are there. */
async function spacings(path: string, search: Search): Promise<string[]> {
  const { paths } = search;
  const parent = paths.dirname(path);
  if (parent === path || !HAS_CJK.test(path)) return [path];
  const name = paths.basename(path);
  const tight = (text: string): string => text.normalize("NFC").replace(SPACE_BY_CJK, "");
  const found: string[] = [];
  for (const directory of await spacings(parent, search)) {
    const names = HAS_CJK.test(name)
      ? (await namesIn(directory, search)).filter((other) => tight(other) === tight(name))
      : [];
    for (const other of names.length ? names : [name]) found.push(paths.join(directory, other));
  }
  return found;
}

/** The readable files that `filePath` names once it is rid of what pasting adds. */
export async function pastedPaths(
  filePath: string,
  absolute: (path: string) => unknown,
  search: Search,
): Promise<Pasted[]> {
  const { windows } = search.paths;
  const bare = unquoted(filePath);
  const fits: Pasted[] = [];
  for (const { path: written, range } of [{ path: bare }, ...withRange(bare)]) {
    const local = withoutScheme(written, windows);
    const path = absolute(windows ? local.replace(SHELL_DRIVE, (_, drive) => `${drive.toUpperCase()}:`) : local);
    if (typeof path !== "string" || path.includes("\0")) continue;
    // Each try may be a request, so none is made twice.
    const exact = path === absolute(filePath) ? [] : await existing([path], search, 1);
    const found = exact.length
      ? exact
      : await existing((await spacings(path, search)).filter((other) => other !== path), search, 2);
    fits.push(...found.map((path) => ({ path, range })));
  }
  return fits;
}
