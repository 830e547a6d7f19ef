// The ways that a list counts, by Word's names for them.

type Numeral = (value: number) => string;

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const SMALL =
  ("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
    "seventeen eighteen nineteen").split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const IRREGULAR: Record<string, string> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};
const HAN = "〇一二三四五六七八九";
/** Larger numbers are written in digits, as most of these systems would run on and on. */
const LARGEST = 3999;

function roman(value: number): string {
  let text = "";
  for (const [letters, worth] of ROMAN) for (; value >= worth; value -= worth) text += letters;
  return text;
}

function words(value: number): string {
  if (value > 99) return String(value);
  return value < 20 ? SMALL[value] : TENS[Math.floor(value / 10) - 2] + (value % 10 ? `-${SMALL[value % 10]}` : "");
}

function ordinalWords(value: number): string {
  if (value > 99) return ordinal(value);
  return words(value).replace(/[a-z]+$/, (last) => IRREGULAR[last] ?? `${last.replace(/y$/, "ie")}th`);
}

function ordinal(value: number): string {
  const teen = Math.floor(value / 10) % 10 === 1;
  return value + ((teen ? undefined : ["th", "st", "nd", "rd"][value % 10]) ?? "th");
}

function hanCount(value: number): string {
  const places = [...String(value)].map((digit, at, all) => {
    return digit === "0" ? HAN[0] : HAN[Number(digit)] + ["", "十", "百", "千"][all.length - 1 - at];
  });
  return places.join("").replace(/〇+$/, "").replace(/〇+/, "〇").replace(/^一十/, "十");
}

/** After the last letter come the doubled ones: y, z, aa, bb. */
const alphabet = (letters: string): Numeral => (value) =>
  letters[(value - 1) % letters.length].repeat(Math.ceil(value / letters.length));
const series = (signs: string): Numeral => (value) => signs[value - 1] ?? String(value);
const digits = (signs: string): Numeral => (value) => String(value).replace(/\d/g, (digit) => signs[Number(digit)]);
const upper = (numeral: Numeral): Numeral => (value) => numeral(value).toUpperCase();
const capital = (numeral: Numeral): Numeral => (value) => numeral(value).replace(/^./, (first) => first.toUpperCase());

const latin = alphabet("abcdefghijklmnopqrstuvwxyz");
const russian = alphabet("абвгдежзиклмнопрстуфхцчшщыэюя");
const circled = series("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳");
const katakana = series("アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン");
const iroha = series("イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス");

const NUMERALS = new Map<string, Numeral>(Object.entries({
  lowerLetter: latin,
  upperLetter: upper(latin),
  lowerRoman: roman,
  upperRoman: upper(roman),
  decimalZero: (value: number) => String(value).padStart(2, "0"),
  "001": (value: number) => String(value).padStart(3, "0"),
  "0001": (value: number) => String(value).padStart(4, "0"),
  "α": series("αβγδε"),
  "Α": series("ΑΒΓΔΕ"),
  ordinal,
  cardinalText: capital(words),
  ordinalText: capital(ordinalWords),
  chicago: alphabet("*†‡§"),
  russianLower: russian,
  russianUpper: upper(russian),
  decimalEnclosedCircle: circled,
  decimalEnclosedCircleChinese: circled,
  decimalFullWidth: digits("０１２３４５６７８９"),
  chineseCounting: hanCount,
  chineseCountingThousand: hanCount,
  japaneseCounting: hanCount,
  taiwaneseCounting: hanCount,
  taiwaneseCountingThousand: hanCount,
  ideographDigital: digits(HAN),
  ideographTraditional: series("甲乙丙丁戊己庚辛壬癸"),
  ideographLegalTraditional: series("壹貳參肆伍陸柒捌玖拾"),
  chineseLegalSimplified: series("壹贰叁肆伍陆柒捌玖拾"),
  aiueo: katakana,
  aiueoFullWidth: katakana,
  iroha,
  irohaFullWidth: iroha,
  ganada: series("가나다라마바사아자차카타파하"),
  chosung: series("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
  hebrew1: series("אבגדהוזחטי"),
  hebrew2: series("אבגדהוזחטיכלמנסעפצקרשת"),
  arabicAlpha: series("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
  arabicAbjad: series("أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
  thaiNumbers: digits("๐๑๒๓๔๕๖๗๘๙"),
  hindiNumbers: digits("०१२३४५६७८९"),
}));

/** HTML and OpenDocument name these systems by their first number. */
export const LETTERINGS: ReadonlyMap<string, string> = new Map([
  ["a", "lowerLetter"],
  ["A", "upperLetter"],
  ["i", "lowerRoman"],
  ["I", "upperRoman"],
]);

/** A system that is not known counts in digits. */
export function numeral(value: number, system: string): string {
  if (system === "none") return "";
  return (value >= 1 && value <= LARGEST && NUMERALS.get(system)?.(value)) || String(value);
}
