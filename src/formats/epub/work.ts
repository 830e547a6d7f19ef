import type { JobContext } from "../../jobs/job.ts";
import { FencedRenderer } from "../anydoc/fences.ts";
import type { Converted } from "../anydoc/job.ts";
import { toDocument } from "../anydoc/library.ts";

export async function work(_: null, context: JobContext): Promise<Converted> {
  const renderer = new FencedRenderer(await toDocument(context.read(0, context.size), "epub", context));
  renderer.note("From an EPUB, text that only a style sheet raises or hides is not marked.");
  return await renderer.finish(renderer.blocks());
}
