export const textModules: Record<string, WebAssembly.Module | undefined>;
