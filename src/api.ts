// What every entry exports, besides its own `createReadTool`.
export type { FileKind, FileSystem, OpenFile } from "./files/file_system.ts";
export { httpFiles, type HttpFilesOptions } from "./files/http.ts";
export { memoryFiles } from "./files/memory.ts";
export { mountFiles } from "./files/mounts.ts";
export type { Permissions } from "./files/permissions.ts";
export { type R2BucketLike, r2Files } from "./files/r2.ts";
export { type Sandbox, sandboxFiles, type SandboxStats } from "./files/sandbox.ts";
export type { SetOptions, Store } from "./state/store.ts";
export { memoryStore, type MemoryStoreOptions } from "./state/memory_store.ts";
export { ReadError, type ReadErrorCode, type ReadErrorDetails } from "./base/errors.ts";
export type { CallOptions, ReadInput, ReadOptions, Region } from "./base/input.ts";
export type { Limits } from "./base/limits.ts";
export type { NotebookAttachment, NotebookCell, NotebookOutput, NotebookResult } from "./base/notebook_results.ts";
export type { PartsResult, PdfPage, PdfResult } from "./base/page_results.ts";
export type {
  Block,
  CallResult,
  DocumentPicture,
  DocumentResult,
  FileStamp,
  ImageMediaType,
  ImageResult,
  Match,
  MatchesResult,
  OutlineEntry,
  OutlineResult,
  Picture,
  ReadResult,
  ResultBase,
  TextResult,
  UnchangedResult,
} from "./base/results.ts";
export type { ReadEvent } from "./base/settings.ts";
export type { Blobs } from "./files/sources.ts";
export type { Format } from "./format/format.ts";
export type { WasmLoader } from "./kernels/wasm.ts";
export { toBlocks } from "./paging/layout/blocks.ts";
export type { InputSchema } from "./tool/description.ts";
export type { CoreOptions, ReadToolOptions } from "./tool/options.ts";
export type { CallableTool, ReadTool } from "./tool/tool.ts";
