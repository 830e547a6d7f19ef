// @ts-self-types="./media_modules.d.ts"
import jpegDecoder from "@cwasm/jpeg-turbo/jpeg-turbo.wasm";
import pdfium from "@embedpdf/pdfium/pdfium.wasm";
import png from "@jsquash/png/codec/pkg/squoosh_png_bg.wasm";
import resize from "@jsquash/resize/lib/resize/pkg/squoosh_resize_bg.wasm";
import webp from "@jsquash/webp/codec/dec/webp_dec.wasm";
import resvg from "@resvg/resvg-wasm/index_bg.wasm";
import callbacks from "../../../wasm/build/callbacks.wasm";
import jpeg from "../../../wasm/build/jpeg.wasm";
import pixels from "../../../wasm/build/pixels.wasm";

export const mediaModules = { jpegDecoder, pdfium, png, resize, webp, resvg, callbacks, jpeg, pixels };

// Only a bundler ever follows these imports. It joins the two strings; Deno, whose own bytes imports are not stable
// enough to publish, leaves them alone.
export async function loadFonts() {
  const fonts = await Promise.all([
    import("dejavu-fonts-ttf" + "/ttf/DejaVuSans.ttf", { with: { type: "bytes" } }),
    import("dejavu-fonts-ttf" + "/ttf/DejaVuSansMono.ttf", { with: { type: "bytes" } }),
  ]);
  return fonts.map((font) => font.default);
}
