import { parser } from "@lezer/go";
import { declared, isFunction, landmarksBy, named, namedBlock } from "../code.ts";
import type { Language } from "../language.ts";

export const go: Language = {
  parser,
  // The grammar does not end a statement after these words, as it does after other names.
  mask: (text) => ({ parsed: text.replace(/\b(true|false|nil)\b/g, (word) => word.toUpperCase()) }),
  landmarks: landmarksBy({
    "FunctionDecl MethodDecl MethodElem": declared,
    TypeSpec(node, lines) {
      const { from } = node.parent!.name === "TypeDecl" ? node.parent! : node;
      return { from, to: node.to, title: `type ${declared(node, lines).title}` };
    },
    "ConstDecl VarDecl"(node, lines) {
      const isListed = lines.areSeveral(node) || isFunction(node.lastChild?.lastChild);
      if (!node.parent!.type.isTop || !isListed) return undefined;
      const value = named(node, lines);
      const first = node.getChild("SpecList")?.getChild(node.name.replace("Decl", "Spec"))?.firstChild;
      return first ? { ...value, title: `${value.title} (${lines.opening(first)}, …)` } : value;
    },
    CallExpr: namedBlock,
  }),
};
