// Rules that would not mean what they seem to. Taken as names they match nothing, and so would protect nothing.

/** One character in brackets, which is how a rule says that it is part of a name. */
export const ESCAPED = /\[([^\w/\\])\]/g;

/** The rule that covers exactly `path` and all below it, whatever characters its names hold. */
export function literalRule(path: string): string {
  return path.replace(/[*?[\]{}(),;|$%"'`]|(?<=.{2}):|\s(?=[/\\.~]|$)/gs, "[$&]");
}

const ONE_EACH = "Give each path or glob as a rule of its own";

const SLIPS: [RegExp, string][] = [
  [/^\s|\s$|^(["'`]).*\1$/s, "has spaces or quotes around it"],
  [/^!/, "starts with !, but rules cannot be negated. Use deny to take away from allow"],
  [
    /^\$\w+([/:]|$)|\$[{(]|\$[A-Z_][A-Z\d_]+(?![\w.])|%[A-Za-z_][\w()]{2,}%|`.+`|^~[\w+-]+\//,
    "holds a variable, which is not expanded. Write its value, or ~ for the home folder",
  ],
  [/^[a-z][\w+-]+:\/\/|^file:/i, "is a URL. Write a path"],
  [/^Read\(.*\)$/, "is wrapped in a tool's name. Write only the path or glob"],
  [/[@?*+!]\(.*\)|\|/, "is an extended glob or a regular expression. Write alternatives as {a,b}"],
  [/^\^|[*?].*\$$|^\.\+\./, "is a regular expression. Write a glob"],
  [/[;\n]\s*[/~.*]|.{2}:(\/|~\/|[.*])|\s(\/|~\/|\.\/)|\S\s+\*\.|^[.*]\S*\s+[.*]|\n[^/]*$/, `is a list. ${ONE_EACH}`],
  [/[^/{,]\*\*|\*\*[^/},]/, "has ** inside a name, where it would not cross folders. Write **/ before the name"],
  [/[*?{].*\/(\.\.?(\/|$)|\/)/, "has ., .. or // after a wildcard"],
  [/\{[^{}]*(\.\.|,\s|\s,)[^{}]*\}/, "has a range, .. or spaces in braces. Write alternatives as {a,b}"],
  [/^\{([^{}]*,)?(\/|~|\.\/|[a-z]:)/i, `has whole paths in braces. ${ONE_EACH}`],
  [/\[:upper:\]/, "depends on letter case. Write a range such as [A-Z]"],
];

function withoutBraces(rule: string): string {
  const rest = rule.replace(/\{[^{}]*,[^{}]*\}/g, "_");
  return rest === rule ? rule : withoutBraces(rest);
}

function hasBackwardRange(rule: string): boolean {
  const ranges = (rule.match(/\[[^\]/]+\]/g) ?? []).flatMap((set) => [...set.slice(1, -1).matchAll(/(.)-(.)/g)]);
  return ranges.some(([, from, to]) => from > to);
}

/** Folders such as `Acme, Inc` are common, and an allow rule that is misread opens nothing. */
function isCommaList(rule: string, denying: boolean): boolean {
  if (!rule.includes(",")) return false;
  return denying || !/^([/~]|\.\.?\/|[a-z]:)/i.test(rule) || /,\s*([/~.*]|[a-z]:|$)/i.test(rule);
}

/** What is wrong with a rule that has `/` between its folders, as the end of a sentence. */
export function slipIn(written: string, denying: boolean): string | undefined {
  // Most rules are plain, and each pattern below takes time to compile.
  if (/^[\w./-]+$/.test(written)) return undefined;
  const rule = written.replace(ESCAPED, "_").replace(/\\[[\]{}]/g, "_");
  if (rule.includes("\\")) return "has a backslash. Write a glob, with / between folders";
  const slip = SLIPS.find(([pattern]) => pattern.test(rule));
  if (slip) return slip[1];

  const plain = withoutBraces(rule).replace(/\[[^\]/]+\]/g, "_");
  if (/\{[^}]*$/.test(plain)) return "has a brace that is not closed";
  if (isCommaList(plain, denying)) return `is a list. ${ONE_EACH}`;
  // Without a star, the rule is also read as a plain path, such as app/[post-id].
  if (!rule.includes("*")) return undefined;
  if (/\[[^\]]*$/.test(plain)) return "has a bracket that is not closed";
  if (/\*\.?\{[^}]*\}/.test(plain)) return "has braces with no comma, which match only themselves";
  return hasBackwardRange(rule.slice(rule.search(/[^/]*\*/))) ? "has a range that runs backwards" : undefined;
}
