// The parts of valibot in use. The npm build keeps only these.
import { type GenericSchema, minValue, number, pipe, safeInteger } from "valibot";

export {
  boolean,
  looseObject,
  maxValue,
  minValue,
  number,
  object,
  optional,
  picklist,
  pipe,
  safeParse,
  strictObject,
  string,
} from "valibot";

export type Schema<T> = GenericSchema<unknown, T>;

export const integer = (least: number): Schema<number> => pipe(number(), safeInteger(), minValue(least));

export const natural: Schema<number> = integer(0);
