export const textModules: Record<"lines" | "tokens", WebAssembly.Module>;
