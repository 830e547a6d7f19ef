// Heuristics in place of a preprocessor. The grammar loses its way at a macro that stands for a keyword or for
// nothing, and at two branches of an `#if` that each open a brace.
import { blank } from "../language.ts";

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]+|\\[^])*"?|'(?:\\.|[^'\\\n])'/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)(?:.*\\\r?\n)*.*/gm;

const ARGUMENTS = String.raw`(?:[ \t]*\([^()]*\))?`;
/** It can match a name in one way only, or a run of macros would take exponential time. */
const MACRO = String.raw`\b(?=__\w|_?[A-Z][A-Za-z\d]*_[A-Z\d_]+\b)\w+\b`;
const GAP = String.raw`\s{0,200}`;
const KEYWORD = "void|int|char|long|short|unsigned|signed|float|double|bool|auto|static|inline|extern|explicit|" +
  "virtual|constexpr|friend|struct|class|enum|typedef|typename|template|namespace|operator|public|protected|private";

/** Where a macro stands for nothing that an outline needs. */
const DECORATIONS = [
  String.raw`\b(?:__attribute__|__declspec|alignas|noexcept(?= ?\())${ARGUMENTS}`,
  // After parameters: `int f() __THROW;`
  String
    .raw`${MACRO}(?<=\)${GAP}(?:(?:const|noexcept)${GAP})?\w+)${ARGUMENTS}(?:${GAP}${MACRO}${ARGUMENTS}){0,6}(?=${GAP}[;{:=])`,
  // Between a keyword and a name, or after a namespace's name: `class API_EXPORT Widget`
  String.raw`${MACRO}(?<=\b(?:class|struct) +\w+)${ARGUMENTS}(?= +\w+${GAP}(?:final${GAP})?[{:])`,
  String.raw`${MACRO}(?<=\bnamespace +\w+ +\w+)${ARGUMENTS}`,
  // Before a keyword, or before a type and a name: `API_EXPORT int f()`
  String.raw`${MACRO}(?=${GAP}(?:(?:${KEYWORD})\b|(?:const )?(?!const\b)[\w:]+(?:<[^;(){}]{1,200}>)?[\s*&]+\w+ ?\())`,
  // Between a type and a name: `int WINAPI f()`
  String.raw`\b[A-Z][A-Z_]{3,}\b(?<=(?:\b(?:void|int|char|long|\w+_t) |\* ?)\w+)(?= \w+ ?\()`,
  // Qt's labels: `signals:` and `public slots:`
  String.raw`\b(?:signals|Q_SIGNALS):(?=[ \t\r]*$)|\b(?:slots|Q_SLOTS)(?=:[ \t\r]*$)`,
  // On a line of its own, with no block after it: `__BEGIN_DECLS`
  String.raw`${MACRO}(?<=^[ \t]*\w+)(?<!\b__[a-z]\w*)${ARGUMENTS}(?=[ \t\r]*$)(?!${GAP}[{;,)?:|&+=.<>-])`,
].map((source) => new RegExp(source, "gm"));

/** A macro around the type that a function returns: `API_FUNCTION(int) f()`. */
const WRAPPED_TYPE = /\b([A-Z]\w+\b(?<=^[ \t]*(?:extern )?\w+) ?\()[\w *]+\)(?=\s+\w+ ?\()/gm;

/** What the grammar cannot follow, and a title keeps. */
const UNPARSED = [
  // The argument of a macro that makes a type: `LIST_OF(Item) *items`
  /\((?<=\b[A-Z][A-Z_]+\()x *\)(?=\s*\*)/g,
  // The arguments of a base class among a constructor's initializers: `Till() : Base<T>() {}`
  /<(?<=(?:\)\s*(?:noexcept\s*)?:|[)}]\s*,)\s*[\w:]+<)[^;(){}]{1,200}>(?=\s*[({])/g,
];

type Range = [from: number, to: number];

/** One name, which the parser takes for a parameter or an argument. */
function filled(text: string): string {
  return blank(text).replace(" ", "x");
}

function replaced(text: string, ranges: Range[], replace: (part: string) => string): string {
  let [result, copied] = ["", 0];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (to <= copied) continue;
    result += text.slice(copied, from) + replace(text.slice(Math.max(from, copied), to));
    copied = to;
  }
  return result + text.slice(copied);
}

function rangesOf(pattern: RegExp, text: string, start = 0): Range[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => [start + index, start + index + found.length]);
}

function standsAlone(branch: string): boolean {
  return branch.split("{").length === branch.split("}").length && /^[;}]?$/.test(branch.trimEnd().slice(-1));
}

/** The directives bar the macros that are listed, and each branch after the first that is only a piece of a declaration. */
function conditionals(directives: RegExpExecArray[], code: string): Range[] {
  const ranges: Range[] = [];
  const open: { from: number; isFirst: boolean; isOff: boolean }[] = [];
  for (const { 0: line, 1: name, index } of directives) {
    const end = index + line.length;
    // A comment that starts on this line may end on another.
    if (!/define\s+\w+\(|define.*\n/.test(line)) ranges.push([index, index + line.trimEnd().length]);
    const branch = /^(el|endif)/.test(name) ? open.pop() : undefined;
    if (branch && (branch.isOff || !branch.isFirst) && !standsAlone(code.slice(branch.from, index))) {
      ranges.push([branch.from, index]);
    }
    if (/^(if|el)/.test(name)) open.push({ from: end, isFirst: branch?.isOff ?? true, isOff: /if\s+0\s*$/.test(line) });
  }
  return ranges;
}

/** What is inside each pair of brackets, inner ones first. With one missing, a pair would swallow what follows it. */
function pairs(code: string, brackets: RegExp): Range[] {
  const found: Range[] = [];
  const open: number[] = [];
  for (const { 1: opening, index } of code.matchAll(brackets)) {
    if (opening) open.push(index + 1);
    else if (open.length) found.push([open.pop()!, index]);
    else return [];
  }
  return open.length ? [] : found;
}

const BEFORE_FUNCTION_BODY = /\)[\s&]*((const|noexcept|override|final)\s*)*(->[^;{}]*)?\{$/;

// Parameters and bodies hold most of the macros, nothing that is listed, and most of the parser's work.

function parametersIn(code: string): Range[] {
  return pairs(code, /(\()|\)/g).filter(([from, to]) => /^\s*[^\s\d*&^]/.test(code.slice(from, to)));
}

function bodiesIn(code: string): Range[] {
  return pairs(code, /(\{)|\}/g).filter(([from]) =>
    BEFORE_FUNCTION_BODY.test(code.slice(Math.max(0, from - 100), from))
  );
}

const BEFORE_LAMBDA_BODY = /(?<!operator\s*\[)\]\s*\([^()]*\)[^(){};]*\{$/;

/** The grammar takes a spare semicolon after a method for the end of its class. A lambda's is not spare. */
function spareSemicolons(bodies: Range[], code: string): Range[] {
  return bodies
    .filter(([from, to]) => code[to + 1] === ";" && !BEFORE_LAMBDA_BODY.test(code.slice(Math.max(0, from - 500), from)))
    .map(([, to]) => [to + 1, to + 2]);
}

/** The grammar takes a comment for the end of a directive, and the rest of the line for code. */
function commentsIn(directives: RegExpExecArray[], text: string): Range[] {
  return directives.flatMap(({ 0: line, index }) =>
    rangesOf(/\/\*.*?(?:\*\/|$)/gm, text.slice(index, index + line.length), index).filter(([from, to]) =>
      text.slice(from, to).endsWith("*/")
    )
  );
}

function withoutComments(text: string, inPlaceOfString = (string: string): string => string): string {
  return text.replace(COMMENT_OR_STRING, (found) => found[0] === "/" ? blank(found) : inPlaceOfString(found));
}

export function withoutMacros(text: string): { parsed: string; titled: string } {
  const uncommented = withoutComments(text, (string) => string.replace(/[^\\\n]/g, "x"));
  const withBranches = uncommented.replace(DIRECTIVE, blank);
  const directives = [...uncommented.matchAll(DIRECTIVE)];
  const macros = conditionals(directives, withBranches);

  let code = replaced(withBranches, macros, blank).replace(WRAPPED_TYPE, (all, opening, index) => {
    macros.push([index, index + opening.length], [index + all.length - 1, index + all.length]);
    return blank(opening) + all.slice(opening.length, -1) + " ";
  });
  const parameters = parametersIn(code);
  code = replaced(code, parameters, filled);
  const unparsed = UNPARSED.flatMap((pattern) => rangesOf(pattern, code));
  code = replaced(code, unparsed, blank);
  for (const decoration of DECORATIONS) {
    code = code.replace(decoration, (found, index) => {
      macros.push([index, index + found.length]);
      return blank(found);
    });
  }
  const bodies = bodiesIn(code);
  const skipped = macros.concat(unparsed, bodies, spareSemicolons(bodies, code), commentsIn(directives, text));
  return {
    parsed: replaced(replaced(text, parameters, filled), skipped, blank),
    titled: replaced(replaced(text, parameters, withoutComments), macros, blank),
  };
}
