import { ReadError } from "../../base/errors.ts";
import type { Converter } from "../../format/define.ts";
import { documentPassword, overLimit, partNotFound } from "../../format/failures.ts";
import { convertWhole } from "../anydoc/converter.ts";
import type { ConvertJob } from "../anydoc/job.ts";
import { members } from "../ooxml/members.ts";
import { openPackage } from "../ooxml/package.ts";
import { attribute, type XmlElement } from "../ooxml/tree.ts";
import { openZip } from "../zip/entries.ts";
import { MAX_STORED_FILES } from "../zip/stored.ts";
import { fencedBook } from "./fenced.ts";

/** Books that anyone may read scramble their fonts in these two ways. */
const FONT_SCRAMBLING = /\/embedding$|#RC$/;

function locks(element: XmlElement): boolean {
  if (element.name.endsWith("EncryptionMethod")) return !FONT_SCRAMBLING.test(attribute(element, "Algorithm") ?? "");
  return element.children.some(locks);
}

export function bookConverter(job: ConvertJob): Converter {
  return {
    members,
    async *convert(file, options) {
      if (options.part !== undefined) throw partNotFound(options.part, []);
      const zip = await openZip(file, options);
      const expanded = zip.entries.reduce((sum, { size }) => sum + size, 0);
      for (const name of ["maxExpandedBytes", "maxHeldBytes"] as const) {
        if (expanded > options.limits[name]) throw overLimit(name, options.limits[name]);
      }
      if (zip.entries.length > MAX_STORED_FILES) {
        throw new ReadError("file_too_large", `The book has over ${MAX_STORED_FILES} files. Read them with part.`);
      }
      const encryption = await (await openPackage(file, options)).tree("META-INF/encryption.xml");
      if (encryption && locks(encryption)) throw documentPassword();
      yield* convertWhole(job, file, options, () => fencedBook(zip));
    },
  };
}
