import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/rust";
import { declared, landmarksBy, named } from "../code.ts";
import type { Landmark, Language } from "../language.ts";
import type { Lines } from "../lines.ts";

function withAttributes(node: SyntaxNode): SyntaxNode {
  return node.parent!.name === "AttributeItem" ? node.parent! : node;
}

function isItem(node: SyntaxNode): boolean {
  return /^(SourceFile|DeclarationList)$/.test(withAttributes(node).parent!.name);
}

function item(node: SyntaxNode, lines: Lines): Landmark {
  return declared(withAttributes(node), lines);
}

export const rust: Language = {
  parser,
  landmarks: landmarksBy({
    "FunctionItem StructItem EnumItem UnionItem TraitItem ImplItem ModItem ForeignModItem": item,
    "TypeItem ConstItem StaticItem": (node, lines) => isItem(node) ? named(withAttributes(node), lines) : undefined,
    MacroDefinition: item,
    MacroInvocation: (node, lines) => isItem(node) && lines.areSeveral(node) ? item(node, lines) : undefined,
  }),
};
