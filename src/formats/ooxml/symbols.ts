// Symbol fonts draw their own signs for ordinary codes, and Office stores those codes from U+F020 up.

/** Adobe's Symbol encoding, from 0x20 and from 0xA0. */
const SYMBOL_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫";

/** The signs that carry meaning in forms and lists. */
// deno-fmt-ignore
const WINGDINGS: Record<string, Record<number, string>> = {
  "wingdings": {
    0x28: "☎", 0x2a: "✉", 0x4a: "☺", 0x4c: "☹", 0x6c: "●", 0x6e: "■", 0x6f: "☐", 0x70: "☐", 0x71: "☐", 0x72: "☐",
    0x78: "☒", 0x9f: "•", 0xa1: "○", 0xa7: "▪", 0xa8: "☐", 0xab: "★", 0xd8: "➢", 0xdf: "←", 0xe0: "→", 0xe1: "↑",
    0xe2: "↓", 0xe7: "←", 0xe8: "→", 0xef: "⇦", 0xf0: "⇨", 0xf3: "⇔", 0xfb: "✗", 0xfc: "✓", 0xfd: "☒", 0xfe: "☑",
  },
  "wingdings 2": { 0x4f: "✗", 0x50: "✓", 0x51: "☒", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0xa3: "☐" },
};

export function isSymbolFont(font: string | undefined): font is string {
  return font !== undefined && /^(symbol|wingdings( 2)?)$/i.test(font);
}

/** What the font draws for each character of the text. A sign that is not known is left as it is. */
export function symbolText(text: string, font: string): string {
  const signs = WINGDINGS[font.toLowerCase()];
  return text.replace(/[!-\xff\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    return (signs ? signs[code] : code < 0xa0 ? SYMBOL_LOW[code - 0x20] : SYMBOL_HIGH[code - 0xa0]) ?? character;
  });
}
