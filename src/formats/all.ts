import type { Format } from "../format/format.ts";
import { foreign } from "./foreign/mod.ts";
import { image } from "./image/mod.ts";
import { notebook } from "./notebook/mod.ts";
import { pdf } from "./pdf/mod.ts";
import { svg } from "./svg/mod.ts";
import { text } from "./text/mod.ts";

/** Every built-in format, in the order that they are asked. */
export const FORMATS: readonly Format[] = [pdf, image, notebook, svg, text, foreign];
