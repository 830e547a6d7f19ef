/**
 * Mail: Internet messages (eml) and Outlook's (msg).
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { detects } from "../office/kind.ts";
import { isEml } from "./detect.ts";
import { emlJob, msgJob } from "./jobs.ts";

/** Reads an Internet message as its headers and body. `part` names an attachment. */
export const eml: Format = defineFormat({
  name: "eml",
  summary: "mail",
  takes: ["part"],
  jobs: [emlJob],
  detect: isEml,
  load: async () => (await import("./convert.ts")).emlConverter,
});

/** Reads an Outlook message as its headers and body. `part` names an attachment. */
export const msg: Format = defineFormat({
  name: "msg",
  takes: ["part"],
  jobs: [msgJob],
  detect: detects("msg"),
  load: async () => (await import("./convert.ts")).msgConverter,
});
