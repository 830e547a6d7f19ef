import type { Language } from "./language.ts";

const javascript = (dialect: string) => async (): Promise<Language> =>
  (await import("./languages/javascript.ts")).dialect(dialect);

const BY_EXTENSIONS: Record<string, () => Promise<Language>> = {
  "ts mts cts": javascript("ts"),
  // Files that end in .js hold JSX and Flow's types too.
  "tsx js mjs cjs jsx": javascript("ts jsx"),
  "py pyi pyw": async () => (await import("./languages/python.ts")).python,
  "go": async () => (await import("./languages/go.ts")).go,
  "rs": async () => (await import("./languages/rust.ts")).rust,
  "java": async () => (await import("./languages/java.ts")).java,
  "c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tcc cu cuh ino": async () => (await import("./languages/cpp.ts")).cpp,
  "php phtml": async () => (await import("./languages/php.ts")).php,
  "md markdown mdx mdc": async () => (await import("./languages/markdown.ts")).markdown,
  "json jsonc geojson webmanifest har": async () => (await import("./languages/json.ts")).json,
  "yaml yml": async () => (await import("./languages/yaml.ts")).yaml,
};

/** For each extension that has an outline, the function that loads its language. */
export const LANGUAGES: ReadonlyMap<string, () => Promise<Language>> = new Map(
  Object.entries(BY_EXTENSIONS).flatMap(([extensions, load]) => extensions.split(" ").map((each) => [each, load])),
);
