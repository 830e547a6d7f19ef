// libjpeg-turbo, through its TurboJPEG interface. It can scale while it decodes, which saves most of the work.
import { ReadError } from "../../../base/errors.ts";
import { codec } from "../../../jobs/codecs.ts";
import { instantiate } from "../../../kernels/wasm.ts";
import { blamingTraps, invalidImage } from "../../../pictures/failures.ts";
import { bareJpeg, decodableJpeg } from "../bare.ts";
import { jpegCoding, jpegSegments, SCAN_DATA } from "../containers.ts";
import type { Header } from "../header.ts";
import type { Decoded, ImageDecoder } from "./types.ts";

interface TurboJpeg {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(at: number): void;
  tjInitDecompress(): number;
  tjDestroy(handle: number): void;
  tjDecompressHeader3(handle: number, at: number, size: number, ...results: number[]): number;
  tjDecompress2(handle: number, at: number, size: number, ...target: number[]): number;
}

const [FORMAT_RGB, FORMAT_CMYK] = [0, 11];
const FAST_UPSAMPLING = 256;
const INK_COLOUR_SPACES = [3, 4];
const [HUFFMAN_TABLES, QUANTIZERS] = [0xc4, 0xdb];
/** Those of a baseline or a progressive file without metadata, which is what every decoder knows. */
const COMMON_MARKERS = [SCAN_DATA, 0xc0, 0xc1, 0xc2, HUFFMAN_TABLES, 0xda, QUANTIZERS, 0xdd, 0xe0, 0xee];
const PROGRESSIVE = 0xc2;
/** Cameras and editors commonly cause these warnings, and the pixels are whole. */
const HARMLESS = /extraneous bytes|unknown JFIF revision|Invalid SOS parameters|Unknown Adobe color/;
/** The handle's message buffer lies within this many bytes of its start. */
const HANDLE_BYTES = 2048;

function fail(): never {
  throw invalidImage("the JPEG data is invalid");
}

function rareCoding(): ReadError {
  const message = "The JPEG is lossless or in arithmetic coding, which few programs read. Convert it to PNG first.";
  return new ReadError("invalid_image", message);
}

const FATAL_IMPORTS = ["longjmp", "proc_exit", "environ_get", "fd_close", "fd_seek", "fd_write"];

const loadTurbo = codec((codecs) =>
  instantiate<TurboJpeg>(codecs, "@cwasm/jpeg-turbo/jpeg-turbo.wasm", {
    setjmp: () => 0,
    environ_sizes_get: () => 0,
    ...Object.fromEntries(FATAL_IMPORTS.map((name) => [name, fail])),
  })
);

/** A frame from a video may leave its tables out, and only some decoders have stand-ins. */
function isCommon(bytes: Uint8Array): boolean {
  const markers = Array.from(jpegSegments(bytes), ({ marker }) => marker);
  return markers.includes(HUFFMAN_TABLES) && markers.every((marker) => COMMON_MARKERS.includes(marker));
}

/** A heuristic: with a mean step of this or more, about quality 93, a file is not twice the size of ours. */
const COMPACT_STEP = 8;

function isCompact(bytes: Uint8Array): boolean {
  for (const { marker, data } of jpegSegments(bytes)) {
    // The first table is that of brightness, and a byte of 0 says that each step is one byte.
    if (marker === QUANTIZERS) {
      return data[0] === 0 && data.subarray(1, 65).reduce((a, b) => a + b, 0) >= 64 * COMPACT_STEP;
    }
  }
  return false;
}

const eighths = (scale: number): number => Math.min(8, Math.max(1, Math.ceil(scale * 8))) / 8;

function decode(turbo: TurboJpeg, bytes: Uint8Array, header: Header, scale: number): Decoded {
  const [width, height] = [header.width, header.height].map((side) => Math.ceil(side * eighths(scale)));
  const [source, facts, target] = [bytes.length, 16, width * height * 4].map((size) =>
    turbo.malloc(size) >>> 0 || fail()
  );
  const view = (at: number, length: number): Uint8Array => new Uint8Array(turbo.memory.buffer, at, length);
  view(source, bytes.length).set(bytes);

  const handle = turbo.tjInitDecompress();
  // Its status is ignored: it reports rare chroma layouts as errors, though it decodes them.
  turbo.tjDecompressHeader3(handle, source, bytes.length, facts, facts + 4, facts + 8, facts + 12);
  const [trueWidth, trueHeight, , colourSpace] = new Int32Array(turbo.memory.buffer, facts, 4);
  if (trueWidth !== header.width || trueHeight !== header.height) fail();
  const ink = INK_COLOUR_SPACES.includes(colourSpace);
  const [format, channels] = ink ? [FORMAT_CMYK, 4] as const : [FORMAT_RGB, 3] as const;
  // Smoothing the colour is wasted on a picture that is about to be shrunk.
  const flags = width < header.width ? FAST_UPSAMPLING : 0;
  const warned =
    turbo.tjDecompress2(handle, source, bytes.length, target, width, width * channels, height, format, flags) !== 0;
  if (warned && !HARMLESS.test(String.fromCharCode(...view(handle, HANDLE_BYTES)))) fail();
  turbo.tjDestroy(handle);

  const pixels = view(target, width * height * channels);
  [source, facts].forEach(turbo.free);
  lent.set(turbo, target);
  const sound = !warned && !ink && scale === 0 && isCommon(bareJpeg(bytes));
  return { pixels, width, height, channels, opaque: true, ink, sound };
}

/** The pixels of the last decode, which are freed by the next. */
const lent = new WeakMap<TurboJpeg, number>();

export const jpegDecoder: ImageDecoder = {
  // A progressive file is held as coefficients, whatever the scale.
  bytesPerPixel: (bytes, _header, scale) => 4 * eighths(scale) ** 2 + (jpegCoding(bytes) === PROGRESSIVE ? 6 : 0),
  asItIs: { mediaType: "image/jpeg", bare: bareJpeg },
  isCompact,
  async load(codecs, bytes) {
    if (jpegCoding(bytes)! > PROGRESSIVE) throw rareCoding();
    const turbo = await loadTurbo(codecs);
    // This mends padding and a missing end marker. The library reports only its first warning, so they would hide others.
    const bare = decodableJpeg(bytes);
    return (header, scale) => {
      turbo.free(lent.get(turbo) ?? 0);
      return blamingTraps(() => decode(turbo, bare, header, scale));
    };
  },
};
