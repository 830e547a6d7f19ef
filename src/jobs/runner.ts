import { Codecs, type Supplies } from "./codecs.ts";
import type { Job, JobContext } from "./job.ts";

/** Runs one job at a time where it is loaded: in a worker, or inline. */
export class Runner {
  /** The memory of the codecs that were dropped. It is freed whenever the garbage collector gets to it. */
  droppedBytes = 0;
  readonly #keepBytes: number;
  #codecs?: Codecs;

  /** Codecs are dropped when they hold more than `keepBytes`, and after a failure, which may leave one in any state. */
  constructor(keepBytes: number) {
    this.#keepBytes = keepBytes;
  }

  #drop(): void {
    this.droppedBytes += this.#codecs?.heldBytes ?? 0;
    this.#codecs = undefined;
  }

  async run(
    job: Job<never, unknown>,
    args: unknown,
    supplies: Supplies,
    context: Omit<JobContext, "codecs">,
  ): Promise<unknown> {
    // A codec may hold on to the fonts that it was made with.
    if (this.#codecs?.supplies.fontsKey !== supplies.fontsKey) this.#drop();
    const codecs = this.#codecs ??= new Codecs(supplies);
    codecs.supplies = supplies;
    try {
      const output = await (await job.load())(args as never, { ...context, codecs });
      context.checkpoint();
      if (codecs.heldBytes > this.#keepBytes) this.#drop();
      return output;
    } catch (error) {
      this.#drop();
      throw error;
    }
  }
}
