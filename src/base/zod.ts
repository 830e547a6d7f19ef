// The parts of zod in use. The npm build reduces this module to just those, as Node otherwise spends longer
// loading zod's locales than on all of a first read.
export {
  array,
  boolean,
  discriminatedUnion,
  enum,
  extend,
  gte,
  type infer,
  instanceof,
  int,
  literal,
  looseObject,
  lte,
  minLength,
  number,
  object,
  optional,
  strictObject,
  string,
  toJSONSchema,
  type ZodMiniType,
} from "zod/mini";
