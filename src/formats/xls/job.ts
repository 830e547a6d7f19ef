import type { Job } from "../../jobs/job.ts";
import type { PackedBook } from "../sheets/packed.ts";

export interface BookLimits {
  maxHeldBytes: number;
  maxBinaryWorkbookBytes: number;
}

export interface BinaryBook extends PackedBook {
  /** For xls, whether it has pictures, charts or shapes, which the library cannot give. */
  hasDrawings: boolean;
  /** For xlsb, the relationship that leads to each sheet's part. */
  relationshipIds: string[];
}

export const binaryJob: Job<BookLimits, BinaryBook> = {
  name: "binary workbook",
  load: async () => (await import("./parse.ts")).parseBinary,
};
