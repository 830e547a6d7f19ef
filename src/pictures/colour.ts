// Converts colours to sRGB with Little CMS. Its glue does not bundle for the edge, so the module is called directly.
import { codec, type Codecs } from "../jobs/codecs.ts";
import { instantiate } from "../kernels/wasm.ts";
import { blamingTraps, invalidImage } from "./failures.ts";
import { LCMS } from "./fit.ts";
import { heapImports } from "./heap.ts";
import { spaceOf } from "./profiles.ts";

interface Lcms {
  memory: WebAssembly.Memory;
  __wasm_call_ctors(): void;
  malloc(size: number): number;
  free(at: number): void;
  cmsOpenProfileFromMem(at: number, size: number): number;
  cmsCreate_sRGBProfile(): number;
  cmsCloseProfile(profile: number): void;
  cmsCreateTransform(from: number, fromLayout: number, to: number, toLayout: number, how: number, flags: 0): number;
  cmsDoTransform(transform: number, from: number, to: number, pixels: number): void;
  cmsDeleteTransform(transform: number): void;
}

/** Four bytes a pixel, as the library names them: RGB and a spare, grey and three spares, and inverted ink. */
const LAYOUTS: Record<string, number> = { "RGB ": 0x40099, GRAY: 0x30189, CMYK: 0x62021 };
const PERCEPTUAL = 0;
const BAND_BYTES = 256 * 1024;

const loadLcms = codec(async (codecs) => {
  const { copy, grow } = heapImports(() => lcms.memory);
  const fail = (): never => {
    throw invalidImage("its colour profile is invalid");
  };
  const names = WebAssembly.Module.imports(await codecs.module(LCMS)).map(({ name }) => name);
  const lcms: Lcms = await instantiate(codecs, LCMS, {
    ...Object.fromEntries(names.map((name) => [name, fail])),
    emscripten_memcpy_js: copy,
    emscripten_resize_heap: grow,
    // A new profile is dated.
    emscripten_date_now: () => 0,
    _tzset_js() {},
    _gmtime_js() {},
  });
  lcms.__wasm_call_ctors();
  return lcms;
});

/** Changes opaque pixels of four bytes in place. It returns false, and changes nothing, if it cannot. */
export type ToSrgb = (pixels: Uint8Array) => boolean;

function convert(lcms: Lcms, profile: Uint8Array, pixels: Uint8Array): boolean {
  const view = (at: number, length: number): Uint8Array => new Uint8Array(lcms.memory.buffer, at, length);
  const source = lcms.malloc(Math.max(profile.length, BAND_BYTES));
  const target = lcms.malloc(BAND_BYTES);
  view(source, profile.length).set(profile);
  const [from, to] = [lcms.cmsOpenProfileFromMem(source, profile.length), lcms.cmsCreate_sRGBProfile()];
  const transform = from &&
    lcms.cmsCreateTransform(from, LAYOUTS[spaceOf(profile)], to, LAYOUTS["RGB "], PERCEPTUAL, 0);
  // The library leaves the spare byte alone, so this is every pixel's alpha.
  view(target, BAND_BYTES).fill(255);
  for (let at = 0; transform && at < pixels.length; at += BAND_BYTES) {
    const band = pixels.subarray(at, at + BAND_BYTES);
    view(source, band.length).set(band);
    lcms.cmsDoTransform(transform, source, target, band.length / 4);
    band.set(view(target, band.length));
  }
  if (transform) lcms.cmsDeleteTransform(transform);
  [from, to].filter(Boolean).forEach(lcms.cmsCloseProfile);
  [source, target].forEach(lcms.free);
  return transform !== 0;
}

function isGrey(pixels: Uint8Array): boolean {
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at] !== pixels[at + 1] || pixels[at] !== pixels[at + 2]) return false;
  }
  return true;
}

export async function loadToSrgb(codecs: Codecs, profile: Uint8Array, ink = false): Promise<ToSrgb> {
  const lcms = await loadLcms(codecs);
  const space = spaceOf(profile);
  // An editor may leave a profile behind when it changes a picture's kind.
  const suits = (pixels: Uint8Array): boolean =>
    ink ? space === "CMYK" : space === "RGB " || (space === "GRAY" && isGrey(pixels));
  return (pixels) => suits(pixels) && blamingTraps(() => convert(lcms, profile, pixels));
}
