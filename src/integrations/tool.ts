import type { CallResult } from "../base/results.ts";
import type { InputSchema } from "../tool/description.ts";
import type { CallOptions } from "../base/input.ts";

/** What a converter needs of a tool. Both a Read tool and its `many` have it. */
export interface CallableTool {
  /** The name to give the model. */
  readonly name: string;
  /** The description to give the model. */
  readonly description: string;
  /** The JSON Schema of a call's arguments. */
  readonly inputSchema: InputSchema;
  /** Answers a call, a failed one too. */
  call(input: unknown, options?: CallOptions): Promise<CallResult>;
}
