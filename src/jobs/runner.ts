// Runs jobs where it is loaded: in a worker, or inline. Each format's code loads on first use.
import { heldBytes } from "./codecs.ts";
import type { Assets, Job, JobContext, Output } from "./job.ts";

async function dispatch(job: Job, context: JobContext): Promise<Output> {
  switch (job.kind) {
    case "measureImage":
      return (await import("../formats/image/header.ts")).measureImage(job, context);
    case "image":
      return (await import("../formats/image/raster.ts")).gateImage(job, context);
    case "svg":
      return (await import("../formats/svg/draw.ts")).gateSvg(job, context);
    case "inspectPdf":
      return (await import("../formats/pdf/inspect.ts")).inspectPdf(job, context);
    case "pdfPages":
      return (await import("../formats/pdf/pages.ts")).extractPages(job, context);
  }
}

export interface Runner {
  run(job: Job, context: Omit<JobContext, "assets">): Promise<Output>;
  /** The memory of the codecs that were replaced. It is freed whenever the garbage collector gets to it. */
  discardedBytes: number;
}

/**
 * Runs one job at a time. Codecs are instantiated once for each `Assets` object, so a copy of it replaces them all:
 * after a failure, which may have left one in any state, and when they hold more than `keepBytes`.
 */
export function createRunner(assets: Assets, keepBytes: number): Runner {
  const runner: Runner = {
    discardedBytes: 0,
    async run(job, context) {
      let healthy = false;
      try {
        const output = await dispatch(job, { ...context, assets });
        context.checkpoint();
        healthy = heldBytes(assets) <= keepBytes;
        return output;
      } finally {
        if (!healthy) {
          runner.discardedBytes += heldBytes(assets);
          assets = { ...assets };
        }
      }
    },
  };
  return runner;
}
