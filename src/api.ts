// What every entry exports, besides its own `createReadTool`.
export type { FileKind, FileSystem, OpenFile } from "./files/file_system.ts";
export { httpFiles, type HttpFilesOptions } from "./files/http.ts";
export { memoryFiles } from "./files/memory.ts";
export { mountFiles } from "./files/mounts.ts";
export type { Permissions } from "./files/permissions.ts";
export { type R2BucketLike, r2Files } from "./files/r2.ts";
export type { SetOptions, Store } from "./state/store.ts";
export { memoryStore, type MemoryStoreOptions } from "./state/memory_store.ts";
export { ReadError, type ReadErrorCode, type ReadErrorDetails } from "./base/errors.ts";
export type { InputSchema, ReadInput, Region } from "./tool/input.ts";
export type { Limits } from "./base/limits.ts";
export type { Blobs, CallOptions, CoreOptions, ReadOptions, ReadToolOptions } from "./tool/options.ts";
export type {
  Block,
  CallResult,
  ImageMediaType,
  ImageResult,
  NotebookAttachment,
  NotebookCell,
  NotebookOutput,
  NotebookResult,
  PartsResult,
  PdfPage,
  PdfResult,
  Picture,
  ReadResult,
  ResultBase,
  TextResult,
  UnchangedResult,
} from "./base/results.ts";
export type { ReadTool } from "./tool/tool.ts";
export type { CodecName, KernelName, WasmLoader } from "./kernels/wasm.ts";
export { toBlocks } from "./paging/layout/blocks.ts";
