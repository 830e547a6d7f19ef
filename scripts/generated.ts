import { dirname } from "node:path";

/** Writes generated files or, under `--check`, fails if the ones on disk differ. */
export function emit(files: Record<string, string | Uint8Array>, task: string): void {
  for (const [path, content] of Object.entries(files)) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    if (!Deno.args.includes("--check")) {
      Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.writeFileSync(path, bytes);
    } else if (Deno.readFileSync(path).toHex() !== bytes.toHex()) {
      throw new Error(`${path} is out of date: run \`deno task ${task}\`.`);
    }
  }
}
