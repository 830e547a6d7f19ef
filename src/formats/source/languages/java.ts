import { parser } from "@lezer/java";
import { declared, landmarksBy, longValue } from "../code.ts";
import { blank, type Language } from "../language.ts";

function withoutInnerTypes(text: string): string {
  const rest = text.replace(/<[\w\s.,?&[\]]{1,200}>(?=>)/g, blank);
  return rest.replace(/<[\w\s.,?&[\]]{1,200}>(?=>)/g, blank);
}

export const java: Language = {
  parser,
  // The grammar may take the end of `List<List<T>>` for a shift.
  mask: (text) => ({ parsed: withoutInnerTypes(text) }),
  landmarks: landmarksBy({
    "ClassDeclaration InterfaceDeclaration EnumDeclaration RecordDeclaration AnnotationTypeDeclaration": declared,
    "MethodDeclaration ConstructorDeclaration CompactConstructorDeclaration StaticInitializer": declared,
    "AnnotationTypeElementDeclaration ModuleDeclaration": declared,
    "FieldDeclaration ConstantDeclaration": longValue,
  }),
};
