// What a format turns a file into. The core numbers, pages, searches and gates it.

/** A picture, in its place after the line before it. One that cannot be shown becomes a note with its `alt`. */
export interface PicturePiece {
  /** An image file. A function is called only if the picture is on the page. */
  picture: Uint8Array | (() => Promise<Uint8Array>);
  /** What the picture shows, if the file says. */
  alt?: string;
}

/** A line with a number of its own, such as a sheet's row. Numbers rise within a part, and may have gaps. */
export interface RowPiece {
  /** Its number, from 1. */
  row: number;
  /** Its text. A line feed in it is shown as `<br>`. */
  text: string;
}

/** The start of a slide, a sheet or a table. Its heading is repeated on each page that it reaches. */
export interface SectionPiece {
  /** The heading, such as `Slide 3, hidden`. */
  section: string;
  /** The number that `pages` selects it by. */
  page?: number;
  /** The name that `part` selects it by, unique in the file. Line numbers start afresh in a part. */
  part?: string;
  /** The number of its last row, if that is known without reading it. */
  rows?: number;
  /** An unnumbered line under the heading, such as column letters. */
  columns?: string;
  /** A row to repeat on the pages that start after it. It must be yielded in its own place too. */
  header?: RowPiece;
}

/** One unnumbered line of the format's own words, such as an entry in a list of sheets. */
export interface AsidePiece {
  /** The line. The core puts it in brackets. */
  aside: string;
}

/** A string is one line or several, of Markdown. Lines that start with `#` and a space make the outline. */
export type Piece = string | PicturePiece | RowPiece | SectionPiece | AsidePiece;
