export const GZIP_SIGNATURE = "\x1f\x8b\x08";
export const ZLIB_WASM = "@zip.js/zip.js/dist/zip-module.wasm";
