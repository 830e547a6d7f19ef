// An ImageMagick of our own, which can decode only what this format lists.
import {
  ImageMagick,
  initializeImageMagick,
  MagickError,
  MagickErrorSeverity,
  ResourceLimits,
} from "@imagemagick/magick-wasm";
import { codec, type Codecs } from "../../jobs/codecs.ts";
import { blamingTraps, invalidImage, tooMuchMemory } from "../../pictures/failures.ts";
import { MAGICK } from "./jobs.ts";

/** It knows some 250 formats, scripts among them. An icon may hold a PNG, and a BMP a PNG or a JPEG. */
const POLICY = `<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read" pattern="{HEIC,HEIF,AVIF,TIFF,TIFF64,BMP,ICO,ICON,JXL,PSD,PSB,PNG,JPEG}"/>
</policymap>`;
const CONFIGURATION = { all: () => [{ fileName: "policy.xml", data: POLICY }] };
const OUT_OF_ROOM: number[] = [MagickErrorSeverity.ResourceLimitError, MagickErrorSeverity.CacheError];

type Api = { HEAPU8: Uint8Array };

/**
 * The library keeps one instance for good, which could not be dropped after a failure, and which the host may be using.
 * So ours is put in its place only during a call. The place is not public, and the library's version is pinned.
 */
const library = ImageMagick as unknown as { _api: Api | undefined };

function exchange(api: Api | undefined): Api | undefined {
  let before: Api | undefined;
  try {
    before = library._api;
  } catch {
    // It throws where there is none.
  }
  library._api = api;
  return before;
}

export interface Magick {
  memory: WebAssembly.Memory;
  /** Runs calls to the library. What it reports of the file becomes a `ReadError`. */
  run<T>(calls: () => T): T;
}

function errorOf(error: unknown): unknown {
  if (!(error instanceof MagickError)) return error;
  // Its messages end with the place in its source, and some name a file in its memory.
  return OUT_OF_ROOM.includes(error.severity) ? tooMuchMemory() : invalidImage(error.message.replace(/\W*[`@].*/s, ""));
}

export const loadMagick: (codecs: Codecs) => Promise<Magick> = codec(async (codecs) => {
  const module = await codecs.module(MAGICK);
  const hosts = exchange(undefined);
  let api: Api;
  try {
    await initializeImageMagick(module, CONFIGURATION as never);
  } finally {
    api = exchange(hosts)!;
  }
  return {
    // It does not show its memory, of which only the size is wanted.
    memory: {
      get buffer() {
        return api.HEAPU8.buffer;
      },
    } as WebAssembly.Memory,
    run(calls) {
      const hosts = exchange(api);
      try {
        return blamingTraps(calls);
      } catch (error) {
        throw errorOf(error);
      } finally {
        exchange(hosts);
      }
    },
  };
});

/** A file may hold more than its header says. With no disk to spill to, the library then fails in place of growing. */
export function limitMemory({ run }: Magick, bytes: number): void {
  run(() => {
    ResourceLimits.memory = ResourceLimits.maxMemoryRequest = BigInt(bytes);
    ResourceLimits.disk = 0n;
  });
}
