// How much the seeded tests try. FUZZ_SCALE and FUZZ_SEED turn the quick slice into a long run.
import process from "node:process";

export const seed = Number(process.env.FUZZ_SEED ?? 20_270_102);

export const runs = (quick) => quick * Number(process.env.FUZZ_SCALE ?? 1);
