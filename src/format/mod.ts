/**
 * What it takes to add a format: turn a file into lines and pictures, and the tool does the rest.
 *
 * @module
 */
export { ReadError } from "../base/errors.ts";
export { bytesOf } from "../files/bytes_of.ts";
export type { Content, Member, SliceContent, StreamContent } from "../files/content.ts";
export type { OpenFile } from "../files/file_system.ts";
export { type Converter, type ConvertOptions, defineFormat, type FormatDefinition } from "./define.ts";
export { documentPassword, invalidDocument, overLimit, partNotFound } from "./failures.ts";
export type { FileContext, Format, FormatTraits, Probe } from "./format.ts";
export type { AsidePiece, PicturePiece, Piece, RowPiece, SectionPiece } from "./pieces.ts";
