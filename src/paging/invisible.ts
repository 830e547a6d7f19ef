// Characters that a reader cannot see, and that change what a line means or whether an edit matches it.
import { lazyPattern } from "../base/unicode.ts";

/** A joiner between two emoji, and the tags of a flag, are part of a picture that can be seen. */
const EMOJI = lazyPattern(
  String
    .raw`\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?\u200d(?=\p{Extended_Pictographic})|\u{1f3f4}[\u{e0061}-\u{e007a}]{4,6}\u{e007f}`,
  "g",
);

const KINDS: [name: string, pattern: RegExp][] = [
  ["direction controls", /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/],
  ["tag characters", /[\u{e0000}-\u{e007f}]/u],
  ["zero-width characters", /[\u00ad\u200b-\u200d\u2060-\u2064\ufeff]/],
  ["no-break spaces", /[\u00a0\u2007\u202f]/],
  ["NULs", /\0/],
  ["line separators", /[\u2028\u2029]/],
];

/** A sentence that says which kinds the numbered lines hold and where each is first, if they hold any. */
export function invisibleIn(numbered: string): string | undefined {
  const text = numbered.replace(EMOJI(), "");
  const found = KINDS.flatMap(([name, pattern]) => {
    const match = pattern.exec(text);
    if (!match) return [];
    const code = match[0].codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    return `${name} (first U+${code}, line ${parseInt(text.slice(text.lastIndexOf("\n", match.index) + 1))})`;
  });
  return found.length ? `Invisible characters: ${found.join(", ")}.` : undefined;
}
