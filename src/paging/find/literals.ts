// Finds text that every match must hold, so that most of a file need only be scanned for that.
import { utf8 } from "../../base/utf8.ts";
import { type Literal, MAX_LITERAL_BYTES } from "../../kernels/lines.ts";

/** One step of a pattern: a group's edge, a class, an escape, a repetition or a character. */
const TOKEN =
  /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\{\d+(?:,\d*)?\}|./gsu;

const longest = (texts: string[]): string => texts.reduce((best, text) => text.length > best.length ? text : best, "");

/** For each alternative of a valid pattern, its longest run of plain characters outside any group. */
export function requiredTexts(pattern: string): string[] {
  // A flag could change the case of what follows it.
  if (/\(\?[a-zA-Z-]+\)/.test(pattern)) return [""];
  const alternatives: string[][] = [[""]];
  let depth = 0;
  for (const [token] of pattern.matchAll(TOKEN)) {
    const runs = alternatives.at(-1)!;
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (depth > 0) runs.push("");
    else if (token === "|") alternatives.push([""]);
    // What is repeated may be absent, or be followed by more of itself.
    else if (/^(?:[*?+]|\{\d)/.test(token)) runs.push([...runs.pop()!].slice(0, -1).join(""), "");
    else if (/^(?:[^\\.^$+)[]|\\[ -/:-@[-`{-~])$/su.test(token)) runs.push(runs.pop()! + token.replace(/^\\/, ""));
    else runs.push("");
  }
  return alternatives.map(longest);
}

/** From the commonest bytes of source, logs and prose to the rarer. Any other is rarer still. */
const COMMON = ' e0t1a2o.ni-sr:3l45c6789du/mph_=,"gf()by';

/** The longest part of `text` that can be compared byte by byte, or `undefined` if there is none. */
export function literalOf(text: string, anyCase: boolean): Literal | undefined {
  const pieces = text.split(anyCase ? /(?![\0-\x7f])\p{Cased}|\ufffd/u : "\ufffd");
  const bytes = utf8(longest(pieces)).slice(0, MAX_LITERAL_BYTES);
  if (!bytes.length) return undefined;
  // The bytes that start characters outside ASCII are few, so each is common in its script.
  const rarity = (at: number): number =>
    bytes[at] >= 0xc0 ? 0 : COMMON.indexOf(String.fromCharCode(bytes[at])) + 1 || COMMON.length + 1;
  const [first, second = first] = [...bytes.keys()].sort((a, b) => rarity(b) - rarity(a));
  return { bytes, anyCase, probes: [first, second] };
}
