import { parser } from "@lezer/php";
import { declared, isFunction, landmarksBy, longValue, namedBlock } from "../code.ts";
import type { Language } from "../language.ts";

export const php: Language = {
  parser,
  landmarks: landmarksBy({
    "NamespaceDefinition ClassDeclaration InterfaceDeclaration TraitDeclaration EnumDeclaration": declared,
    "FunctionDefinition MethodDeclaration": declared,
    "ConstDeclaration PropertyDeclaration": longValue,
    AssignmentExpression: (node, lines) => isFunction(node.lastChild) ? declared(node, lines) : undefined,
    CallExpression: namedBlock,
  }),
};
