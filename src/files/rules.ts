// One allow or deny rule: a path, which covers all below it, or a glob.
import { expandHome, type Paths } from "./paths.ts";
import { ESCAPED, literalRule, slipIn } from "./rule_slips.ts";

/** A literal folder or file, and the glob that applies below it, if any. */
export interface Rule {
  base: string;
  /** In comparable form. */
  glob?: string;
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

export type Matcher = (relative: string) => boolean;

/** What the glob matches, and all below a match. */
export async function compile(glob: string): Promise<Matcher> {
  const { default: picomatch } = await import("picomatch/posix.js");
  // These are common in real names, so they stay text. A name may hold a line feed.
  const pattern = glob.replace(/\[([^\w/\\])\]|[()|"+]/g, (all, escaped) => `\\${escaped ?? all}`).replace(/\/+$/, "");
  return picomatch([pattern, `${pattern}/**`], { dot: true, posix: true, nonegate: true, noextglob: true, flags: "s" });
}

/** A rule that starts with the working or the home folder means that folder, whatever characters its name holds. */
function withLiteralStart(written: string, { paths, cwd, home }: RuleContext): string {
  const start = [cwd, home].find((folder) =>
    folder && (written + paths.separator).startsWith(folder + paths.separator)
  );
  return start ? literalRule(start) + written.slice(start.length) : written;
}

/** The readings of a rule: as a literal path, and then, if it has glob characters, as a glob. */
export function parseRule(given: string, context: RuleContext, denying: boolean): Rule[] {
  const { paths, cwd, home } = context;
  const written = withLiteralStart(given, context);
  const segments = written.split(paths.windows ? /[\\/]/ : "/");
  const slip = slipIn(segments.join("/").replace(/^\/\/\?\//, ""), denying);
  if (slip) {
    const escape = "If such a character is part of a name, put it in brackets, as in [,].";
    throw new TypeError(`The ${denying ? "deny" : "allow"} rule ${JSON.stringify(given)} ${slip}. ${escape}`);
  }

  function pathOf(rule: string): string {
    const path = expandHome(rule.replace(ESCAPED, "$1"), home, paths);
    if (path === undefined) throw new TypeError(`The rule ${given} needs the option home.`);
    return path;
  }
  const expanded = pathOf(written);
  const name = paths.basename(expanded);
  const wildcards = segments.map((segment) => segment.replace(ESCAPED, "_"));
  // A star matches itself, and is too rare in a name to be worth looking up on the disk.
  const literal = wildcards.join().includes("*") ? [] : [{ base: paths.resolve(cwd, expanded), name }];

  const first = wildcards.findIndex((segment) => /[*?[{]/.test(segment));
  const below = (index: number): string => comparable(segments.slice(index).join("/"), paths, denying);
  // As in .gitignore, a bare name such as .env or *.pem is denied at any depth.
  const bare = denying && !segments.slice(1).some(Boolean) && !paths.isAbsolute(expanded) &&
    !/^\.\.?\/?$/.test(written);
  if (bare || segments[0] === "**") return [...literal, { base: "", glob: `**/${below(0)}`, name }];
  if (first < 0) return literal;
  const base = paths.resolve(cwd, pathOf([...segments.slice(0, first), "."].join("/")));
  return [...literal, { base, glob: below(first), name }];
}

/** `path` and `base` are in comparable form. An empty base stands for anywhere. */
export function covers(base: string, matches: Matcher | undefined, path: string): boolean {
  if (!base) return matches!(path.replace(/^\/+/, ""));
  const prefix = base.endsWith("/") ? base : `${base}/`;
  if (!matches) return path === base || path.startsWith(prefix);
  return path.startsWith(prefix) && matches(path.slice(prefix.length));
}
