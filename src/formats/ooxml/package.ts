// An Office Open XML package: parts in a zip, tied together by relationships.
import type { OpenFile } from "../../files/file_system.ts";
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { openZip, type Zip, type ZipEntry } from "../zip/entries.ts";
import { entryBytes, entryChunks } from "../zip/entry_data.ts";
import { attribute, type TreeOptions, treesOf, type XmlElement } from "./tree.ts";
import type { XmlSource } from "./xml.ts";

export interface Relationship {
  /** The last word of its type, such as `image`, which Strict and Transitional share. */
  type: string;
  /** A part's path, or the address as it is written if `external`. An address is never followed. */
  target: string;
  external: boolean;
}

/** A part's relationships, by id. */
export type Relationships = ReadonlyMap<string, Relationship>;

export function openPackage(file: OpenFile, context: FileContext): Promise<Package> {
  return context.once("ooxml", async () => new Package(await openZip(file, context)));
}

/** The path of the first part that is related in this way. */
export function related(relationships: Relationships, type: string): string | undefined {
  for (const each of relationships.values()) if (each.type === type && !each.external) return each.target;
}

/** Where a link leads, unless that is a place in the file itself. */
export function addressOf(relationships: Relationships, id: string | undefined): string | undefined {
  const relationship = relationships.get(id ?? "");
  return relationship?.external && !relationship.target.startsWith("#") ? relationship.target : undefined;
}

/** Paths have no leading slash, and their case does not matter. */
export class Package {
  readonly context: FileContext;
  readonly #zip: Zip;
  readonly #entries = new Map<string, ZipEntry>();
  #root?: Promise<Relationships>;
  /** The bytes expanded so far. A part that is read again counts again, as it costs again. */
  #expanded = 0;

  constructor(zip: Zip) {
    this.#zip = zip;
    this.context = zip.context;
    for (const entry of zip.entries) this.#entries.set(keyOf(entry.name), entry);
  }

  /** The part's size once expanded, or `undefined` if there is no such part. */
  sizeOf(path: string): number | undefined {
    return this.#entries.get(keyOf(path))?.size;
  }

  /** The path of the document, workbook or presentation itself. */
  async main(): Promise<string | undefined> {
    return related(await (this.#root ??= this.relationships("")), "officeDocument");
  }

  async bytes(path: string): Promise<Uint8Array> {
    const entry = this.#entry(path);
    this.#count(entry.size);
    return await entryBytes(this.#zip, entry);
  }

  /** A part that must exist, for `scanXml` or `treesOf`. */
  xml(path: string): XmlSource {
    return { name: path, chunks: this.#chunks(this.#entry(path)), context: this.context };
  }

  /** The root of a small part, or `undefined` if there is no such part. */
  async tree(path: string | undefined, options?: Omit<TreeOptions, "select">): Promise<XmlElement | undefined> {
    if (path === undefined || this.sizeOf(path) === undefined) return undefined;
    let root: XmlElement | undefined;
    for await (const batch of treesOf(this.xml(path), options)) root ??= batch[0];
    return root;
  }

  async relationships(path: string): Promise<Relationships> {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const root = await this.tree(`${folder}_rels/${path.slice(folder.length)}.rels`);
    const found = new Map<string, Relationship>();
    for (const each of root?.children ?? []) {
      const type = attribute(each, "Type") ?? "";
      const target = attribute(each, "Target") ?? "";
      const external = attribute(each, "TargetMode") === "External" || target.startsWith("#");
      found.set(attribute(each, "Id") ?? "", {
        type: type.slice(type.lastIndexOf("/") + 1),
        target: external ? target : resolvePath(folder, target),
        external,
      });
    }
    return found;
  }

  #entry(path: string): ZipEntry {
    const entry = this.#entries.get(keyOf(path));
    if (!entry) throw invalidDocument(`its part ${path.slice(-100)} is missing`);
    return entry;
  }

  async *#chunks(entry: ZipEntry): AsyncGenerator<Uint8Array> {
    for await (const chunk of entryChunks(this.#zip, entry)) {
      this.#count(chunk.length);
      yield chunk;
    }
  }

  #count(bytes: number): void {
    const { maxExpandedBytes } = this.context.limits;
    this.#expanded += bytes;
    if (this.#expanded > maxExpandedBytes) throw overLimit("maxExpandedBytes", maxExpandedBytes);
  }
}

/** Writers differ on slashes, and on whether a space in a name is escaped. */
function keyOf(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\//, "").replaceAll("%20", " ").toLowerCase();
}

export function resolvePath(folder: string, target: string): string {
  const steps: string[] = [];
  for (const step of (/^[\\/]/.test(target) ? target : folder + target).split(/[\\/]/)) {
    if (step === "..") steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return steps.join("/");
}
