export const mediaModules: Record<string, WebAssembly.Module>;
export function loadFonts(): Promise<Uint8Array[]>;
