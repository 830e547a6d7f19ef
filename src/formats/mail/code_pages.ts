// Old Outlook mail holds its text in a Windows code page, which it names by number or only by the user's locale.

/** By the low ten bits of a locale's number, which are its language. */
const LANGUAGES: Record<number, number[]> = {
  874: [0x1e],
  932: [0x11],
  936: [0x04],
  949: [0x12],
  1250: [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x1c, 0x24],
  1251: [0x02, 0x19, 0x22, 0x23, 0x2f, 0x3f],
  1253: [0x08],
  1254: [0x1f],
  1255: [0x0d],
  1256: [0x01, 0x20, 0x29],
  1257: [0x25, 0x26, 0x27],
  1258: [0x2a],
};
const TRADITIONAL_CHINESE = [0x0404, 0x0c04, 0x1404];

const LABELS: Record<number, string> = {
  932: "shift_jis",
  936: "gbk",
  949: "euc-kr",
  950: "big5",
  20866: "koi8-r",
  21866: "koi8-u",
  50220: "iso-2022-jp",
  50221: "iso-2022-jp",
  51932: "euc-jp",
  51949: "euc-kr",
  54936: "gb18030",
  65001: "utf-8",
};

export function codePageOfLocale(locale: number): number {
  if (TRADITIONAL_CHINESE.includes(locale)) return 950;
  return Number(Object.entries(LANGUAGES).find(([, languages]) => languages.includes(locale & 0x3ff))?.[0] ?? 1252);
}

/** The name that decoders know a code page by. */
export function labelOf(codePage = 1252): string {
  if (codePage === 874 || codePage >= 1250 && codePage <= 1258) return `windows-${codePage}`;
  if (codePage >= 28592 && codePage <= 28599 || codePage === 28605) return `iso-8859-${codePage - 28590}`;
  return LABELS[codePage] ?? "windows-1252";
}
