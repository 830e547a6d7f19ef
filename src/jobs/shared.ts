import type { Settings } from "../tool/options.ts";
import type { Engine } from "./session.ts";

/** Lets tools share an engine, so that making one for each request is cheap. Codecs keep fonts, so those part them. */
export function sharedEngine(create: (settings: Settings) => Engine): (settings: Settings) => Engine {
  const byLoader = new WeakMap<object, WeakMap<object, Engine>>();
  return (settings) => {
    const { wasm, fonts } = settings;
    const byFonts = byLoader.get(wasm) ?? byLoader.set(wasm, new WeakMap()).get(wasm)!;
    const key = fonts.length ? fonts : wasm;
    return byFonts.get(key) ?? byFonts.set(key, create(settings)).get(key)!;
  };
}
