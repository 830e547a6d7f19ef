// Generated from deno.json by `deno task manifests`.
export const VERSION = "0.1.0";
export const DEPENDENCIES: Record<string, string> = {
  "@cwasm/jpeg-turbo": "0.1.3",
  "@discourse/gif": "1.0.0",
  "@embedpdf/pdfium": "2.15.1",
  "@exodus/bytes": "^1.16.0",
  "@jsquash/png": "3.1.1",
  "@jsquash/webp": "1.5.0",
  "@modelcontextprotocol/server": "^2.6.0",
  "@resvg/resvg-wasm": "2.6.2",
  "dejavu-fonts-ttf": "2.37.3",
  "fastest-levenshtein": "^1.0.16",
  "image-meta": "^0.3.1",
  "js-tiktoken": "1.0.21",
  "jschardet": "^4.1.0",
  "lru-cache": "^11.6.9",
  "magic-bytes.js": "^1.13.1",
  "picomatch": "^4.0.7",
  "strip-ansi": "^7.2.0",
  "zod": "^4.6.7",
};
