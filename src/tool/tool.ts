import type { CallOptions, ReadInput, ReadOptions } from "../base/input.ts";
import { MAX_PICTURES } from "../base/limits.ts";
import type { CallResult, FileStamp, ReadResult } from "../base/results.ts";
import { createSources } from "../files/sources.ts";
import { type Lines, loadLines } from "../kernels/lines.ts";
import type { Budget } from "../paging/budget.ts";
import { toBlocks } from "../paging/layout/blocks.ts";
import { createCursors } from "../state/cursors.ts";
import { Kept } from "../state/kept.ts";
import { memoryStore } from "../state/memory_store.ts";
import { createRepeats } from "../state/repeats.ts";
import { withDeadline } from "../state/store.ts";
import { parseInput } from "./arguments.ts";
import { describeMany, describeTool, type InputSchema, inputSchema, manySchema } from "./description.ts";
import { failureOf, observed } from "./observed.ts";
import { type CoreOptions, type Host, resolveSettings } from "./options.ts";
import type { Parts } from "./parts.ts";
import { read } from "./pipeline.ts";
import { hasStamp } from "./stamps.ts";
import { suppliesOf } from "./supplies.ts";
import { HeldWalks } from "./walk.ts";

/** What a model is given, and what answers its calls. Its methods do not depend on `this`. */
export interface CallableTool {
  /** The name to give the model. */
  readonly name: string;
  /** The description to give the model, built from this tool's limits. */
  readonly description: string;
  /** The JSON Schema of a call's arguments. */
  readonly inputSchema: InputSchema;
  /** The tool changes no file. */
  readonly readOnly: true;
  /** Calls may overlap. */
  readonly concurrencySafe: true;
  /** Validates a model's arguments and returns what to send back to it, for a failure too. */
  call(input: unknown, options?: ReadOptions): Promise<CallResult>;
}

/** The Read tool. */
export interface ReadTool extends CallableTool {
  /** Like `call`, but returns the typed result or throws a `ReadError`. */
  read(input: ReadInput, options?: ReadOptions): Promise<ReadResult>;
  /** The same, for arguments as a model sent them. */
  read(input: unknown, options?: ReadOptions): Promise<ReadResult>;
  /** A second tool, which takes `{ files: [arguments, …] }` and reads them all within one budget. */
  readonly many: CallableTool;
  /** Whether a result's `file` is still what is there. Ask before editing it. */
  isCurrent(file: FileStamp, options?: CallOptions): Promise<boolean>;
  /** Drops a conversation's repeat-read records. Call it when the history is compacted or rewound. */
  forget(conversation?: string): Promise<void>;
  /** Frees idle workers and suspended conversions now. It is optional, and the tool stays usable. */
  close(): Promise<void>;
}

function partsOf(options: CoreOptions, host: Host): Parts {
  const settings = resolveSettings(options, host);
  const { wasm, fonts = [] } = options;
  const formats = options.formats ? [...options.formats, ...host.formats] : host.formats;
  const lines = (): Promise<Lines> => loadLines(wasm);
  const store = options.store ? withDeadline(options.store, settings.limits.storeTimeoutMs) : memoryStore();
  const sources = createSources(options, host.pause);
  return {
    settings,
    formats,
    sources,
    cursors: createCursors(store, lines, sources.authorize, host.fillRandom),
    repeats: createRepeats(store, lines, host.isEdge),
    kept: new Kept(settings.limits.maxHeldBytes),
    walks: host.isEdge ? undefined : new HeldWalks(),
    engine: host.engine,
    wasm,
    supplies: suppliesOf(wasm, formats, fonts),
    lines,
  };
}

async function answer(options: CallOptions, work: () => Promise<CallResult>): Promise<CallResult> {
  try {
    return await work();
  } catch (error) {
    return { content: [{ type: "text", text: failureOf(error, options).message }], isError: true };
  }
}

export function buildTool(options: CoreOptions, host: Host): ReadTool {
  const parts = partsOf(options, host);
  const { settings, wasm } = parts;
  const { name, limits: { maxPageBytes, maxTokens, maxMediaBytes } } = settings;
  const budget: Budget = { maxBytes: maxPageBytes, maxTokens, maxMediaBytes, maxPictures: MAX_PICTURES, wasm };
  let schema: InputSchema | undefined;

  const tool: ReadTool = {
    name,
    get description() {
      return describeTool(settings, parts.formats);
    },
    get inputSchema() {
      return schema ??= inputSchema(settings);
    },
    readOnly: true,
    concurrencySafe: true,
    read: (raw: unknown, options: ReadOptions = {}) =>
      observed(
        settings,
        raw,
        options,
        () => read(parts, { input: parseInput(raw, settings.extended), options, budget }),
      ),
    call: (raw, options = {}) =>
      answer(options, async () => ({ content: toBlocks(await tool.read(raw, options)), isError: false })),
    many: {
      name: `${name}Many`,
      description: describeMany(name),
      get inputSchema(): InputSchema {
        return manySchema(tool.inputSchema);
      },
      readOnly: true,
      concurrencySafe: true,
      call: (raw, options = {}) =>
        answer(options, async () => (await import("./many.ts")).readMany(parts, raw, options, budget)),
    },
    async isCurrent(file, options = {}) {
      const source = await parts.sources.reopen(file.realPath, options).catch(() => undefined);
      await source?.file.close();
      return source !== undefined && hasStamp(source, file, await parts.lines());
    },
    forget: parts.repeats.forget,
    async close() {
      await Promise.all([parts.walks?.expire(0), parts.engine.close()]);
    },
  };
  return tool;
}
