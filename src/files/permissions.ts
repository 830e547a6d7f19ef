import { orAbort } from "../base/abort.ts";
import type { CallOptions, Permissions } from "../tool/options.ts";
import type { FileSystem } from "./file_system.ts";
import { comparable, covers, parseRule, type Rule, type RuleContext } from "./rules.ts";

/** The real path of an absolute one, or `undefined` if either may not be read. */
export type Permit = (path: string, options: CallOptions) => Promise<string | undefined>;

const PROCESS_SECRET = /^\/proc\/[^/]+\/(?:task\/[^/]+\/)?(environ|cmdline|mem)$/;

/** A rule with its base in comparable form, both as written and with its links followed. */
interface Resolved extends Rule {
  bases: string[];
}

export function createPermit(
  { allow, deny = [], authorize }: Permissions,
  fileSystem: FileSystem,
  context: RuleContext,
): Permit {
  const { paths } = context;
  const realPath = (path: string): Promise<string> | string => fileSystem.realPath?.(path) ?? path;
  const denyRules = deny.flatMap((rule) => parseRule(rule, context, true));
  const allowRules = allow?.map((rule) => parseRule(rule, context, false));
  let pinned: Resolved[] | undefined;

  async function resolve(rules: Rule[], denying: boolean): Promise<Resolved[]> {
    const resolved: Resolved[] = [];
    for (const rule of rules) {
      const real = rule.base && await Promise.resolve(realPath(rule.base)).catch(() => rule.base);
      resolved.push({
        ...rule,
        bases: [...new Set([rule.base, real])].map((base) => comparable(base, paths, denying)),
      });
    }
    return resolved;
  }

  /** A folder that is really named `[id]` allows itself, not what its name would match as a glob. */
  async function readings(rules: Rule[]): Promise<Rule[]> {
    const [literal, glob] = rules;
    const siblings = glob && await fileSystem.list?.(paths.dirname(literal.base)).catch((): string[] => []);
    return siblings?.includes(literal.name) ? [literal] : rules;
  }

  function matching(rules: Resolved[], path: string, denying: boolean): Resolved[] {
    const compared = rules.length ? comparable(path, paths, denying) : path;
    return rules.filter(({ bases, glob }) => bases.some((base) => covers(base, glob, compared)));
  }

  function listed(path: string, denied: Resolved[]): boolean {
    if (matching(denied, path, true).length) return false;
    const allowing = matching(pinned ?? [], path, false);
    const secret = PROCESS_SECRET.exec(path)?.[1];
    if (secret) return allowing.some((rule) => rule.name === secret);
    // Merely opening a UNC path sends the user's credentials to its host.
    if (paths.windows && path.startsWith("\\\\")) return allowing.some((rule) => rule.base);
    return !allow || allowing.length > 0;
  }

  return async (path, options) => {
    // Links in allow rules are followed once, so that a link planted later cannot widen them. Those in deny rules
    // are followed each time, so that one cannot narrow them.
    if (allowRules) pinned ??= await resolve((await Promise.all(allowRules.map(readings))).flat(), false);
    const denied = await resolve(denyRules, true);
    const passes = async (candidate: string): Promise<boolean> =>
      listed(candidate, denied) &&
      (!authorize || await orAbort(authorize(candidate, options), options.signal) === true);

    if (!await passes(path)) return undefined;
    const real = await realPath(path);
    return real === path || await passes(real) ? real : undefined;
  };
}
