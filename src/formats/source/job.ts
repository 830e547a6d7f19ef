import type { Job } from "../../jobs/job.ts";
import { LANGUAGES } from "./languages.ts";
import type { Outline } from "./outline.ts";

/** Its input is UTF-8 with no byte order mark. */
export const outlineJob: Job<{ extension: string }, Outline> = {
  name: "source outline",
  async load() {
    const { outlineOf } = await import("./outline.ts");
    return async ({ extension }, { read, size, checkpoint, bounded }) => {
      const language = await LANGUAGES.get(extension)!();
      return bounded(() => outlineOf(new TextDecoder().decode(read(0, size)), language, checkpoint));
    };
  },
};
