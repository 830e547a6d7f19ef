import type { JobContext } from "../../jobs/job.ts";
import type { Converted } from "../anydoc/job.ts";
import { toDocument } from "../anydoc/library.ts";
import { Renderer } from "../anydoc/renderer.ts";

export async function work(_: null, context: JobContext): Promise<Converted> {
  const renderer = new Renderer(await toDocument(context.read(0, context.size), "epub", context));
  renderer.note("From an EPUB, raised and lowered text is not marked.");
  return await renderer.finish(renderer.blocks());
}
