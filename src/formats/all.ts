import type { Format } from "../format/format.ts";
import { bzip2 } from "./bzip2/mod.ts";
import { doc } from "./doc/mod.ts";
import { docx } from "./docx/mod.ts";
import { epub } from "./epub/mod.ts";
import { foreign } from "./foreign/mod.ts";
import { gzip } from "./gzip/mod.ts";
import { image } from "./image/mod.ts";
import { eml, msg } from "./mail/mod.ts";
import { moreImages } from "./more_images/mod.ts";
import { notebook } from "./notebook/mod.ts";
import { odp } from "./odp/mod.ts";
import { ods } from "./ods/mod.ts";
import { odt } from "./odt/mod.ts";
import { parquet } from "./parquet/mod.ts";
import { pdf } from "./pdf/mod.ts";
import { ppt } from "./ppt/mod.ts";
import { pptx } from "./pptx/mod.ts";
import { rtf } from "./rtf/mod.ts";
import { sevenZip } from "./seven_zip/mod.ts";
import { source } from "./source/mod.ts";
import { sqlite } from "./sqlite/mod.ts";
import { svg } from "./svg/mod.ts";
import { tar } from "./tar/mod.ts";
import { text } from "./text/mod.ts";
import { xls, xlsb } from "./xls/mod.ts";
import { xlsx } from "./xlsx/mod.ts";
import { xz } from "./xz/mod.ts";
import { zip } from "./zip/mod.ts";
import { zstd } from "./zstd/mod.ts";

/** Every built-in format, in the order that they are asked: one that is a kind of another comes before it. */
export const FORMATS: readonly Format[] = [
  tar,
  docx,
  xlsx,
  pptx,
  xls,
  xlsb,
  ods,
  odt,
  odp,
  epub,
  doc,
  ppt,
  rtf,
  eml,
  msg,
  sqlite,
  parquet,
  gzip,
  zstd,
  bzip2,
  xz,
  zip,
  sevenZip,
  pdf,
  image,
  moreImages,
  notebook,
  svg,
  source,
  text,
  foreign,
];
