import type { Settings } from "../base/settings.ts";
import type { Sources } from "../files/sources.ts";
import type { Format } from "../format/format.ts";
import type { Supplies } from "../jobs/codecs.ts";
import type { Engine } from "../jobs/session.ts";
import type { Lines } from "../kernels/lines.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import type { Cursors } from "../state/cursors.ts";
import type { Kept } from "../state/kept.ts";
import type { Repeats } from "../state/repeats.ts";
import type { HeldWalks } from "./walk.ts";

/** What lives as long as one tool. */
export interface Parts {
  settings: Settings;
  /** The user's, then the entry's. */
  formats: readonly Format[];
  sources: Sources;
  cursors: Cursors;
  repeats: Repeats;
  kept: Kept;
  /** Absent where work cannot be left suspended from one request to the next. */
  walks?: HeldWalks;
  engine: Engine;
  /** The loader that the text kernels come from, which tools share. */
  wasm: WasmLoader;
  supplies: Supplies;
  lines(): Promise<Lines>;
}
