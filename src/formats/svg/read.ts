import * as failures from "../../base/failures.ts";
import { utf8 } from "../../base/utf8.ts";
import type { FileContext } from "../../format/format.ts";
import { pictureOutcome } from "../../format/picture.ts";
import { decodingContext, type Outcome, type Reading } from "../../format/reading.ts";
import { type Budget, fit as fitText } from "../../paging/budget.ts";
import { wholeText } from "../../paging/whole.ts";
import { fitOf } from "../../pictures/fit.ts";
import type { Fit, Gated } from "../../pictures/types.ts";
import { readText } from "../text/read.ts";
import { drawJob } from "./jobs.ts";
import { drawnSvg, gapsIn, incompleteSvg, labelsOf } from "./wording.ts";

/** Parsing an SVG takes about this many times its size. */
const SVG_EXPANSION = 32;
const MAX_LABELS = 500;
const NAMESPACES = { "xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" };

/** The first `svg` or `html` tag outside a comment, without its `>`. */
function rootOf(text: string): RegExpExecArray | undefined {
  for (const tag of text.matchAll(/<!--[^]*?(?:-->|$)|<([\w.-]+:)?(svg|html)(?=[\s>/])[^>]*/gi)) if (tag[2]) return tag;
}

/** One that was copied out of a web page declares none. */
function withNamespaces(text: string, { 0: rootTag, index }: RegExpExecArray): string {
  const missing = Object.entries(NAMESPACES).filter(([name]) => !new RegExp(`\\s${name}\\s*=`).test(rootTag));
  const declared = missing.map(([name, uri]) => ` ${name}="${uri}"`).join("");
  return text.slice(0, index) + text.slice(index).replace(/^<svg(?=[\s>/])/, `$&${declared}`);
}

async function isWithin(budget: Budget, { result }: Outcome): Promise<boolean> {
  const notice = utf8(result.notice!);
  return await fitText(budget, notice) === notice.length;
}

export async function read(reading: Reading): Promise<Outcome> {
  const { source, settings, budget, probe, input: { region }, jobs } = reading;
  const limit = Math.min(settings.limits.maxImageBytes, settings.limits.maxDecodeBytes / SVG_EXPANSION);
  if (source.file.size > limit) throw failures.tooLarge(source.name, "drawing an SVG", source.file.size, limit);
  const { text } = await wholeText(source, (await probe.charset())!, decodingContext(reading));
  // Anything else under this name, such as a saved web page or a Git LFS pointer, is text.
  const root = rootOf(text);
  if (root?.[2] !== "svg") return readText(reading);
  const svg = withNamespaces(text, root);
  const drawn = await jobs.run(drawJob, { fit: fitOf(settings, budget.maxMediaBytes), region }, utf8(svg));
  const showing = (labels: number): Outcome =>
    pictureOutcome(reading, drawn, gapsIn(drawn.gaps, labels), drawnSvg(settings.extended));
  let labels = Math.min(labelsOf(drawn.gaps).length, MAX_LABELS);
  while (labels && !await isWithin(budget, showing(labels))) labels = Math.floor(labels * 0.8);
  return showing(labels);
}

export async function gate(bytes: Uint8Array, fit: Fit, { run, note }: FileContext): Promise<Gated> {
  const { gaps, ...gated } = await run(drawJob, { fit }, bytes);
  if (gaps.undrawn.length || gaps.links.length) note(incompleteSvg());
  return gated;
}
