// @ts-self-types="./media_modules.d.ts"
import jpegDecoder from "@cwasm/jpeg-turbo/jpeg-turbo.wasm";
import gif from "@discourse/gif/codec/pkg/squoosh_gif_bg.wasm";
import pdfium from "@embedpdf/pdfium/pdfium.wasm";
import png from "@jsquash/png/codec/pkg/squoosh_png_bg.wasm";
import webp from "@jsquash/webp/codec/dec/webp_dec.wasm";
import resvg from "@resvg/resvg-wasm/index_bg.wasm";
import callbacks from "../../../wasm/build/callbacks.wasm";
import jpeg from "../../../wasm/build/jpeg.wasm";
import pixels from "../../../wasm/build/pixels.wasm";
import resample from "../../../wasm/build/resample.wasm";

export const mediaModules = { jpegDecoder, gif, pdfium, png, webp, resvg, callbacks, jpeg, pixels, resample };

/** Kept, because a bundle copies the bytes one by one on each import. */
let font;

// Only a bundler ever follows this import. It joins the two strings; Deno, which does not yet publish bytes imports,
// leaves them alone.
export async function loadFonts() {
  font ??= (await import("dejavu-fonts-ttf" + "/ttf/DejaVuSans.ttf", { with: { type: "bytes" } })).default;
  return [font];
}
