export const SQLITE_WASM = "wa-sqlite/dist/wa-sqlite-async.wasm";
