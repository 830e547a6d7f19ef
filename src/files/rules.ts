// One allow or deny rule: a path, which covers all below it, or a glob.
import picomatch from "picomatch/posix.js";
import { expandHome, type Paths } from "./paths.ts";

/** A literal folder or file, and the glob that applies below it, if any. */
export interface Rule {
  base: string;
  glob?: (relative: string) => boolean;
  /** The rule's last segment, as written. */
  name: string;
}

export interface RuleContext {
  paths: Paths;
  cwd: string;
  home?: string;
}

/**
 * The form in which paths are compared. A deny rule must catch every spelling that some disk takes for the same
 * file, so for it case and Unicode form are folded everywhere, and on Windows stream names and final dots too.
 */
export function comparable(path: string, { windows }: Paths, denying: boolean): string {
  if (windows) path = path.replaceAll("\\", "/").toLowerCase();
  if (!denying) return path;
  if (windows) path = path.slice(0, 2) + path.slice(2).replace(/:[^/]*/g, "").replace(/(?<![. ])[. ]+(?=\/|$)/g, "");
  return /^[ -~]*$/.test(path) ? path.toLowerCase() : path.toUpperCase().toLowerCase().normalize("NFC");
}

function compile(glob: string): Rule["glob"] {
  // Brackets, bars and a leading ! are common in real names, so they stay text. A name may hold a line feed.
  const pattern = glob.replace(/[()|"]/g, "\\$&").replace(/\/+$/, "");
  return picomatch([pattern, `${pattern}/**`], { dot: true, nonegate: true, noextglob: true, flags: "s" });
}

/** The readings of a rule: as a literal path, and then, if it has glob characters, as a glob. */
export function parseRule(written: string, { paths, cwd, home }: RuleContext, denying: boolean): Rule[] {
  const expanded = expandHome(written, home, paths);
  if (expanded === undefined) throw new TypeError(`The rule ${written} needs the option home.`);
  const name = paths.basename(expanded);
  // A star matches itself, and is too rare in a name to be worth looking up on the disk.
  const literal = written.includes("*") ? [] : [{ base: paths.resolve(cwd, expanded), name }];

  const segments = written.split(paths.windows ? /[\\/]/ : "/");
  const first = segments.findIndex((segment) => /[*?[{]/.test(segment));
  const below = (index: number): string => comparable(segments.slice(index).join("/"), paths, denying);
  // As in .gitignore, a bare name such as .env or *.pem is denied at any depth.
  const bare = denying && !segments.slice(1).some(Boolean) && !paths.isAbsolute(expanded) &&
    !/^\.\.?\/?$/.test(written);
  if (bare || segments[0] === "**") return [...literal, { base: "", glob: compile(`**/${below(0)}`), name }];
  if (first < 0) return literal;
  const base = paths.resolve(cwd, expandHome([...segments.slice(0, first), "."].join("/"), home, paths)!);
  return [...literal, { base, glob: compile(below(first)), name }];
}

/** `path` and `base` are in comparable form. An empty base stands for anywhere. */
export function covers(base: string, glob: Rule["glob"], path: string): boolean {
  if (!base) return glob!(path.replace(/^\/+/, ""));
  const prefix = base.endsWith("/") ? base : `${base}/`;
  if (!glob) return path === base || path.startsWith(prefix);
  return path.startsWith(prefix) && glob(path.slice(prefix.length));
}
