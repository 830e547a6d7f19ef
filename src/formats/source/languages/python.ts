import { parser } from "@lezer/python";
import { declared, isFunction, landmarksBy, longValue, named } from "../code.ts";
import type { Language } from "../language.ts";

export const python: Language = {
  parser,
  landmarks: landmarksBy({
    "FunctionDefinition ClassDefinition": declared,
    TypeDefinition: named,
    AssignStatement(node, lines) {
      if (!node.parent!.type.isTop) return undefined;
      return isFunction(node.lastChild) ? named(node, lines) : longValue(node, lines);
    },
  }),
};
