import { parser } from "@lezer/python";
import { declared, isFunction, landmarksBy, longValue, named } from "../code.ts";
import type { Language } from "../language.ts";

const BRACKETED_WITH = /\b((?:async )?with)(?<=^[ \t]*(?:async )?with) (\((?:[^:]|:(?![ \t\r]*$)){0,2000}?\):)/gm;

/** Puts what the grammar knows in place of valid Python that it lacks. */
function respelled(text: string): string {
  return text.replace(
    BRACKETED_WITH,
    (_, keyword, rest) => `${"if".padEnd(keyword.length)} ${rest.replace(/\bas\b/g, "or")}`,
  )
    .replace(/\byield(?=[ \t]*(?:[)#]|$))/gm, "value")
    .replace(/\b(\d+)\.(?![\w.])/g, "$1 ")
    .replace(/\f$/gm, " ");
}

export const python: Language = {
  parser,
  mask: (text) => ({ parsed: respelled(text) }),
  landmarks: landmarksBy({
    "FunctionDefinition ClassDefinition": declared,
    TypeDefinition: named,
    AssignStatement(node, lines) {
      if (!node.parent!.type.isTop) return undefined;
      return isFunction(node.lastChild) ? named(node, lines) : longValue(node, lines);
    },
  }),
};
