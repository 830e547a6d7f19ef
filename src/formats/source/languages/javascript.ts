import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/javascript";
import { declared, isFunction, landmarksBy, named, namedBlock } from "../code.ts";
import type { Landmark, Language } from "../language.ts";
import type { Lines } from "../lines.ts";

/** A declaration with its `export` or `declare`. */
function outermost(node: SyntaxNode): SyntaxNode {
  while (/^(Export|Ambient)Declaration$/.test(node.parent!.name)) node = node.parent!;
  return node;
}

/** One name of a `const`, `let` or `var`, which may declare several. */
function variable(name: SyntaxNode, lines: Lines): Landmark | undefined {
  if (name.parent!.name !== "VariableDeclaration") return undefined;
  const statement = outermost(name.parent!);
  let value = name;
  while (value.nextSibling && !/^[,;]$/.test(value.nextSibling.name)) value = value.nextSibling;
  const isFirst = name.prevSibling?.name !== ",";
  const [node, span] = isFirst
    ? [statement, { from: statement.from, to: value.to }]
    : [name.parent!, { from: name.from, to: value.to }];

  const isTop = statement.parent!.type.isTop;
  if (isFunction(value)) return isTop || lines.areSeveral(span) ? declared(node, lines, span) : undefined;
  const isPublic = statement.name !== "VariableDeclaration";
  return isPublic || isTop && lines.areSeveral(span) ? named(node, lines, span) : undefined;
}

/** `export const { a, b } = …`. One that is not exported is mostly an import. */
function exportedPattern(pattern: SyntaxNode, lines: Lines): Landmark | undefined {
  return pattern.matchContext(["ExportDeclaration", "VariableDeclaration"]) ? variable(pattern, lines) : undefined;
}

function assignment(node: SyntaxNode, lines: Lines): Landmark | undefined {
  const isTop = node.parent!.parent?.type.isTop;
  if (isFunction(node.lastChild)) return isTop || lines.areSeveral(node) ? declared(node, lines) : undefined;
  return isTop && lines.areSeveral(node) ? named(node, lines) : undefined;
}

function property(node: SyntaxNode, lines: Lines): Landmark | undefined {
  const value = node.lastChild?.name === ";" ? node.lastChild.prevSibling : node.lastChild;
  const isMethod = value?.name === "Block";
  const isInClass = node.name === "PropertyDeclaration";
  return isMethod || isFunction(value) && (isInClass || lines.areSeveral(node)) ? declared(node, lines) : undefined;
}

function defaultExport(node: SyntaxNode, lines: Lines): Landmark | undefined {
  const value = node.getChild("default")?.nextSibling;
  return value && !value.name.endsWith("Declaration") && lines.areSeveral(node) ? declared(node, lines) : undefined;
}

function declaration(node: SyntaxNode, lines: Lines): Landmark | undefined {
  // The grammar takes a decorator before `export` for a class of its own. With no title, it is left out.
  return declared(outermost(node), lines);
}

const landmarks = landmarksBy({
  "FunctionDeclaration AmbientFunctionDeclaration ClassDeclaration MethodDeclaration": declaration,
  "InterfaceDeclaration EnumDeclaration NamespaceDeclaration GlobalDeclaration": declaration,
  TypeAliasDeclaration: (node, lines) => named(outermost(node), lines),
  MethodType: (node, lines) => node.matchContext(["InterfaceDeclaration", ""]) ? declared(node, lines) : undefined,
  VariableDefinition: variable,
  "ObjectPattern ArrayPattern": exportedPattern,
  AssignmentExpression: assignment,
  "Property PropertyDeclaration": property,
  ExportDeclaration: defaultExport,
  CallExpression: namedBlock,
});

export function dialect(name: string): Language {
  return { parser: parser.configure({ dialect: name }), landmarks };
}
