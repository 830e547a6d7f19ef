// What a sheet's XML says before and after its rows.
import { overLimit } from "../../format/failures.ts";
import type { Relationships } from "../ooxml/package.ts";
import { bounded, isOn } from "../ooxml/tree.ts";
import { type Attributes, scanXml, unescapeXml, type XmlSource } from "../ooxml/xml.ts";
import { type Area, areaName, areaOf, MAX_COLUMN } from "../sheets/address.ts";
import type { Grid, Mark } from "../sheets/model.ts";
import { ROWS, withRunsTaken } from "./runs.ts";

export class Layout {
  /** The area that the writer claims to have used, which is often wrong. */
  dimension?: Area;
  frozenRows = 0;
  readonly hiddenColumns: Grid["hiddenColumns"] = [];
  /** Merges and links, which come after the rows. */
  readonly marks: Mark[] = [];
  readonly #relationships: Relationships;
  readonly #maxEntries: number;

  constructor(relationships: Relationships, maxEntries: number) {
    this.#relationships = relationships;
    this.#maxEntries = maxEntries;
  }

  /** Reads as far as the first row, or with `whole` passes over the rows and reads the rest too. */
  async read(source: XmlSource, whole: boolean): Promise<this> {
    let atRows = false;
    function skip(run: string): number {
      atRows = true;
      return run.length;
    }
    const steps = scanXml(withRunsTaken(source, ROWS, skip), {
      open: (name, attributes) => {
        atRows ||= name === "x:sheetData";
        if (whole || !atRows) this.open(name, attributes);
      },
      close() {},
      text() {},
    });
    for await (const _ of steps) if (atRows && !whole) break;
    return this;
  }

  open(name: string, attributes: () => Attributes): void {
    if (name === "x:dimension") this.dimension = areaOf(attributes().ref);
    else if (name === "x:pane") this.#pane(attributes());
    else if (name === "x:col") this.#column(attributes());
    else if (name === "x:mergeCell") this.#mark("merged", attributes(), areaName);
    else if (name === "x:hyperlink") this.#link(attributes());
  }

  #pane({ state, ySplit }: Attributes): void {
    if (state?.startsWith("frozen")) this.frozenRows = Number(ySplit) || 0;
  }

  #column({ hidden, width, min, max }: Attributes): void {
    if (!isOn(hidden) && width !== "0" || this.hiddenColumns.length === MAX_COLUMN) return;
    this.hiddenColumns.push([bounded(min, 1, MAX_COLUMN), bounded(max, 1, MAX_COLUMN)]);
  }

  #link(attributes: Attributes): void {
    const { "r:id": id = "", location } = attributes;
    const target = (this.#relationships.get(id)?.target ?? "") + (location ? `#${unescapeXml(location)}` : "");
    if (target) this.#mark("link", attributes, () => target);
  }

  #mark(kind: Mark["kind"], { ref }: Attributes, text: (area: Area) => string): void {
    const area = areaOf(ref);
    if (!area) return;
    if (this.marks.push({ ...area.first, kind, text: text(area) }) > this.#maxEntries) {
      throw overLimit("maxEntries", this.#maxEntries);
    }
  }
}
