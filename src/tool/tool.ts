import { createSources } from "../files/sources.ts";
import type { Engine } from "../jobs/session.ts";
import { createCursors } from "../state/cursors.ts";
import { createRepeats } from "../state/repeats.ts";
import { withDeadline } from "../state/store.ts";
import { memoryStore } from "../state/memory_store.ts";
import { ReadError } from "../base/errors.ts";
import { type InputSchema, inputSchema } from "./input.ts";
import { type CoreOptions, type Host, type ReadOptions, resolveSettings, type Settings } from "./options.ts";
import { type Parts, read } from "./pipeline.ts";
import type { CallResult, ReadResult } from "../base/results.ts";
import { describeTool } from "./description.ts";
import * as failures from "../base/failures.ts";
import { toBlocks } from "../paging/layout/blocks.ts";

/** The Read tool. Its methods do not depend on `this`. */
export interface ReadTool {
  /** The name to give the model. */
  readonly name: "Read";
  /** The description to give the model, built from this tool's limits. */
  readonly description: string;
  /** The JSON Schema of a call's arguments. */
  readonly inputSchema: InputSchema;
  /** The tool changes no file. */
  readonly readOnly: true;
  /** Calls may overlap. */
  readonly concurrencySafe: true;
  /** Validates a model's arguments (see `ReadInput`) and returns the result, or throws a {@link ReadError}. */
  read(input: unknown, options?: ReadOptions): Promise<ReadResult>;
  /** Like `read`, but returns what to send to the model, for a failure too. */
  call(input: unknown, options?: ReadOptions): Promise<CallResult>;
  /** Drops a conversation's repeat-read records. Call it when the history is compacted or rewound. */
  forget(conversation?: string): Promise<void>;
  /** Frees idle workers now. It is optional, and the tool stays usable. */
  close(): Promise<void>;
}

/** Builds a tool. Without an engine it reads no pictures or PDFs, and a bundle can leave their code out. */
export function buildTool(options: CoreOptions, host: Host, engineFor?: (settings: Settings) => Engine): ReadTool {
  const settings = resolveSettings(options, host);
  const engine = engineFor?.(settings);
  const store = options.store ? withDeadline(options.store, settings.limits.storeTimeoutMs) : memoryStore();
  const sources = createSources(options, settings);
  const cursors = createCursors(store, settings, sources.authorize);
  const repeats = createRepeats(store, settings, host.shared);
  const parts: Parts = { settings, sources, cursors, repeats, engine };
  let schema: InputSchema | undefined;

  const tool: ReadTool = {
    name: "Read",
    description: describeTool(settings, Boolean(engine)),
    get inputSchema() {
      return schema ??= inputSchema(settings.extended);
    },
    readOnly: true,
    concurrencySafe: true,
    async read(input, options = {}) {
      try {
        return await read(parts, input, options);
      } catch (error) {
        if (options.signal?.aborted) throw failures.aborted(options.signal.reason);
        throw error instanceof ReadError ? error : failures.unexpected(error);
      }
    },
    async call(input, options) {
      try {
        return { content: toBlocks(await tool.read(input, options)), isError: false };
      } catch (error) {
        return { content: [{ type: "text", text: (error as ReadError).message }], isError: true };
      }
    },
    forget: repeats.forget,
    close: async () => await engine?.close(),
  };
  return tool;
}
