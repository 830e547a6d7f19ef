// C and C++.
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/cpp";
import { declared, landmarksBy, longValue } from "../code.ts";
import type { Landmark, Language } from "../language.ts";
import type { Lines } from "../lines.ts";
import { withoutMacros } from "./cpp_macros.ts";

/** The range takes in `template <…>`, and the title does not. */
function definition(node: SyntaxNode, lines: Lines): Landmark {
  let outer = node;
  while (outer.parent!.name === "TemplateDeclaration") outer = outer.parent!;
  return { ...declared(node, lines), from: outer.from };
}

function isLocal(node: SyntaxNode): boolean {
  const { parent } = node;
  return parent!.name.endsWith("Statement") &&
    !/^(NamespaceDefinition|LinkageSpecification)$/.test(parent!.parent!.name);
}

function declaresFunction(node: SyntaxNode): boolean {
  const inner = node.getChild("PointerDeclarator") ?? node.getChild("ReferenceDeclarator");
  if (inner) return declaresFunction(inner);
  const declarator = node.getChild("FunctionDeclarator");
  return Boolean(declarator) && declarator!.firstChild?.name !== "ParenthesizedDeclarator";
}

function hasBody(type: SyntaxNode | null | undefined): boolean {
  return /^(FieldDeclaration|Enumerator)List$/.test(type?.lastChild?.name ?? "");
}

function declaration(node: SyntaxNode, lines: Lines): Landmark | undefined {
  if (isLocal(node)) return undefined;
  if (declaresFunction(node)) return definition(node, lines);
  return node.getChild("InitDeclarator") ? longValue(node, lines) : undefined;
}

/** The grammar may take `Shop *open(x);` for a product, which cannot stand outside a function. */
function misreadPrototype(node: SyntaxNode, lines: Lines): Landmark | undefined {
  return !isLocal(node) && /^[\w:]+(\(\w+\))?[\s*&]*[*&]\s*\w+ ?\(/.test(lines.opening(node))
    ? definition(node, lines)
    : undefined;
}

function typeDefinition(node: SyntaxNode, lines: Lines): Landmark | undefined {
  if (isLocal(node) || node.parent!.name === "FieldDeclarationList") return undefined;
  const landmark = definition(node, lines);
  const name = node.getChildren("TypeIdentifier").at(-1);
  const isCut = name && hasBody(name.prevSibling);
  return { ...landmark, title: isCut ? `${landmark.title} ${lines.opening(name)}` : landmark.title, brief: undefined };
}

function macro(node: SyntaxNode, lines: Lines): Landmark | undefined {
  const [title, parameters] = /^#\s*define\s+\w+(\([^)]*\))?/.exec(lines.opening(node)) ?? [];
  return title && (parameters || lines.areSeveral(node)) ? { from: node.from, to: node.to, title } : undefined;
}

export const cpp: Language = {
  parser,
  mask: withoutMacros,
  landmarks: landmarksBy({
    "FunctionDefinition NamespaceDefinition ConceptDefinition": definition,
    "StructSpecifier ClassSpecifier UnionSpecifier EnumSpecifier": (node, lines) =>
      hasBody(node) && node.parent!.name !== "TypeDefinition" ? definition(node, lines) : undefined,
    "Declaration FieldDeclaration": declaration,
    "TypeDefinition AliasDeclaration": typeDefinition,
    ExpressionStatement: misreadPrototype,
    PreprocDirective: macro,
  }),
};
