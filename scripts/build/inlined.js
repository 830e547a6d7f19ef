/** The npm package holds what it uses of these, which is a small part of each, and does not depend on them. */
export const INLINED = [
  "@e965/xlsx",
  "@imagemagick/magick-wasm",
  "@modelcontextprotocol/server",
  "@zip.js/zip.js",
  "dejavu-fonts-ttf",
  "icodec",
  "js-tiktoken",
  "lru-cache",
  "zod",
];

export const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

export const isInlined = (specifier) => INLINED.includes(packageOf(specifier));
