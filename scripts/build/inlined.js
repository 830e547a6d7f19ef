/**
 * The npm package holds what it uses of these, and does not depend on them.
 * It uses a small part of each, bar xz-decompress, which as it comes cannot be bundled into an ES module.
 */
export const INLINED = [
  "@e965/xlsx",
  "@imagemagick/magick-wasm",
  "@modelcontextprotocol/server",
  "dejavu-fonts-ttf",
  "icodec",
  "js-tiktoken",
  "lcms-wasm",
  "lru-cache",
  "valibot",
  "xz-decompress",
];

export const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

export const isInlined = (specifier) => INLINED.includes(packageOf(specifier));
