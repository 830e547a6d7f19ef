// httpFiles against a real S3-compatible server, which checks each request's signature.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { BUN, NODE_20 } from "../../scripts/tools.js";
import { diskTest, withServer } from "../support/local.js";
import { denoRun, run, withProcess } from "./tools.js";

const RCLONE = process.env.RCLONE ?? "rclone";
const CLIENT = join(import.meta.dirname, "fixtures/s3_client.js");

diskTest("contract: S3 with signed requests, on Node 20, Bun and Deno", async ({ t, dir, file }) => {
  if (
    !spawnSync(RCLONE, ["serve", "s3", "--help"], { encoding: "utf8" }).stdout?.includes("--auth-key") &&
    !process.env.CI
  ) {
    console.error("\n*** SKIPPED: rclone 1.65 or later is not installed, so S3 is NOT tested. ***\n");
    return t.skip("rclone is not installed");
  }
  file("data/bucket/keep");
  const address = await withServer(() => {}, (url) => new URL(url).host);
  const flags = ["--addr", address, "--auth-key", "test-key,test-secret", "--config", file("rclone.conf")];
  await withProcess([RCLONE, ["serve", "s3", join(dir, "data"), ...flags]], /Starting s3 server/, async () => {
    const args = [CLIENT, `http://${address}/bucket`, "test-key", "test-secret"];
    for (const command of [[NODE_20, args], [BUN, args], denoRun("-A", ...args)]) await run(...command);
  });
});
