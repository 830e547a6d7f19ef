import { availableParallelism } from "node:os";
import { FORMATS } from "../../formats/all.ts";
import { inlineEngine } from "../../jobs/inline.ts";
import { type Engine, sizeOf } from "../../jobs/session.ts";
import type { Pool } from "./pool.ts";

const MAX_WORKERS = 4;

/** Runs the built-in formats' jobs on one pool of workers, which starts on first use. `source` gives their module or script. */
export function workerEngine(source: () => URL | Promise<string>): Engine {
  let pool: Pool | undefined;
  let width: number | undefined;
  return {
    get width() {
      return width ??= Math.min(MAX_WORKERS, availableParallelism());
    },
    async run(task) {
      if (sizeOf(task.input) < (task.job.inlineBytes ?? 0)) return inlineEngine.run(task);
      // A worker has no way to load the code of a user's format.
      if (!FORMATS.some(({ jobs }) => jobs?.some(({ name }) => name === task.job.name))) return inlineEngine.run(task);
      // The worker asks for it again, and reports a failure.
      if (task.job.module) task.supplies.module(task.job.module).catch(() => {});
      if (!pool) {
        const [{ Pool }, code] = await Promise.all([import("./pool.ts"), source()]);
        pool ??= new Pool(code, this.width);
      }
      return pool.run(task);
    },
    async close() {
      pool?.close();
      await inlineEngine.close();
    },
  };
}
