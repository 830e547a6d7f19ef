// What programming languages share: declarations, named values and test blocks, each titled by its signature.
import type { SyntaxNode, Tree } from "@lezer/common";
import { childrenOf, type Landmark, type Language } from "./language.ts";
import type { Lines } from "./lines.ts";

// The names of nodes, across the grammars.
const BODY = /Body$|^(Block|CompoundStatement|(Field)?DeclarationList|Enum(erator|Variant)List|SpecList|Arrow)$/;
const AFTER_SIGNATURE = /^(WhereClause|FieldInitializerList|MacroRule|BracedTokens|PreprocArg|Throws|TryStatement)$/;
const LITERAL = /^((Object|Array|Dictionary|Set|Tuple)Expression|(Array)?Initializer(List)?|LiteralValue|ObjectType)$/;
const PARAMETERS = /^(ParamList|Parameters|FormalParameters|ParameterList|RecordHeader)$/;
const REMARK = /Comment$|^(Decorator|Attributes?|MarkerAnnotation|Annotation)$/;
const FUNCTION = /^(ArrowFunction|FunctionExpression|FunctionLiteral|LambdaExpression|ClassExpression)$/;
const ARGUMENTS = /^(ArgList|Arguments)$/;

/** No signature worth showing is longer, and a value may be as long as the file. */
const MAX_SIGNATURE_LENGTH = 2000;

interface Span {
  from: number;
  to: number;
}

/** For each kind of node that may be a landmark, the landmark if it is one. */
export type Finders = Record<string, (node: SyntaxNode, lines: Lines) => Landmark | undefined>;

export function landmarksBy(finders: Finders): Language["landmarks"] {
  const byName = new Map(
    Object.entries(finders).flatMap(([names, find]) => names.split(" ").map((name) => [name, find])),
  );
  return (tree: Tree, lines: Lines) => {
    const landmarks: Landmark[] = [];
    for (const cursor = tree.cursor(); cursor.next();) {
      const landmark = byName.get(cursor.name)?.(cursor.node, lines);
      if (landmark?.title) landmarks.push(landmark);
    }
    return landmarks;
  };
}

function squeezed(signature: string): string {
  return signature.replace(/\s+/g, " ").replace(/([(<[]) |,? (?=[)\]])/g, "$1").replace(/[\s=:;,{(\\]+$/, "");
}

/** The declaration in `span` of `node`, titled by its text up to its body, without comments and decorators. */
export function declared(node: SyntaxNode, { text }: Lines, { from, to }: Span = node): Landmark {
  let end = Math.min(to, from + MAX_SIGNATURE_LENGTH);
  let [title, copied, parametersEnd] = ["", from, from];
  let brief: string | undefined;
  const cursor = node.cursor();
  cursor.childAfter(from);
  for (let enter = true; cursor.from < end;) {
    const { name } = cursor;
    enter = !REMARK.test(name);
    if (!enter) {
      title += text.slice(copied, cursor.from);
      copied = cursor.to;
    } else if (cursor.from < parametersEnd) {
      // A default value or a type inside the parameters is not the body.
    } else if (PARAMETERS.test(name)) {
      parametersEnd = cursor.to;
      // In Go, a method's receiver comes before its name.
      if (cursor.node.prevSibling?.name !== "func" || cursor.node.parent?.name !== "MethodDecl") {
        brief ??= `${squeezed(title + text.slice(copied, cursor.from))}(${cursor.to - cursor.from > 2 ? "…" : ""})`;
      }
    } else if (BODY.test(name) || AFTER_SIGNATURE.test(name) || LITERAL.test(name)) {
      end = cursor.from;
    }
    if (!cursor.next(enter)) break;
  }
  return { from, to, title: squeezed(title + text.slice(copied, Math.max(copied, end))), brief };
}

/** A function, or a call that wraps one, as `memo(() => …)` does. */
export function isFunction(value: SyntaxNode | null | undefined): boolean {
  if (!value) return false;
  const wrapped = ARGUMENTS.test(value.lastChild?.name ?? "") && value.firstChild?.name === "VariableName";
  return FUNCTION.test(value.name) || wrapped && FUNCTION.test(value.lastChild!.firstChild?.nextSibling?.name ?? "");
}

/** A value that is no function, titled by what comes before its `=`. */
export function named(node: SyntaxNode, lines: Lines, span: Span = node): Landmark {
  const { from, to, title } = declared(node, lines, span);
  return { from, to, title: title.replace(/\s*=(?!>).*/, "") };
}

/** A constant or a table counts if it is too long to be seen at a glance. */
export function longValue(node: SyntaxNode, lines: Lines): Landmark | undefined {
  // Annotations may take lines of their own.
  return lines.areSeveral({ from: node.firstChild!.to, to: node.to }) ? named(node, lines) : undefined;
}

const TEST = /^(\w+\.)?([fx]?(describe|it|test)|suite|context|bench|Run|(before|after)(Each|All))\b/;

/** A test, a route or a handler: a call that is given a name and a function. */
export function namedBlock(call: SyntaxNode, lines: Lines): Landmark | undefined {
  const list = call.lastChild;
  if (!list || !ARGUMENTS.test(list.name)) return undefined;
  const values = childrenOf(list).filter(({ name }) => /^\w/.test(name) && !REMARK.test(name));
  const options = values[0]?.name === "ObjectExpression" ? values[0] : undefined;
  if (!options && !values.some(({ name }) => FUNCTION.test(name))) return undefined;

  // The table of `test.each([…])("name", …)` is left out.
  const callee = lines.opening({ from: call.from, to: list.from }).replace(/[(`].*/s, "");
  const isTest = TEST.test(callee) && call.parent!.name.endsWith("Statement");
  const label = options?.getChildren("Property").find((each) => /^name\b/.test(lines.opening(each)))?.lastChild ??
    (options || FUNCTION.test(values[0].name) ? undefined : values[0]);
  if (!isTest && (options || !label?.name.endsWith("String") || !lines.areSeveral(list))) return undefined;
  return {
    from: isTest ? call.from : list.from,
    to: call.to,
    title: `${callee}(${label ? lines.opening(label) : ""})`,
  };
}
