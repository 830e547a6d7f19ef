import { posix } from "node:path";
import { orAbort } from "../base/abort.ts";
import { denied } from "../base/failures.ts";
import type { CallOptions } from "../base/input.ts";
import type { FileSystem } from "./file_system.ts";
import { comparable, compile, covers, type Matcher, parseRule, type Rule, type RuleContext } from "./rules.ts";
import { hasSecretName, secretRefused, startsAsPrivateKey } from "./secrets.ts";

/** Which files may be read. Both the path as given and its real path must pass. */
export interface Permissions {
  /** Directories, files or globs. If absent, everything is allowed; if empty, nothing is. */
  allow?: readonly string[];
  /** Directories, files or globs. They beat `allow`, and ignore letter case. */
  deny?: readonly string[];
  /** Asked about each path that the lists let through. Only `true` allows it. */
  authorize?: (path: string, options: CallOptions) => boolean | Promise<boolean>;
  /**
   * Whether `.env` files, private keys and credential files may be read. By default one is refused unless an `allow`
   * rule ends in its name.
   */
  secrets?: "allow" | "deny";
}

/** The permissions of one tool. Paths are absolute and normalized. */
export interface Permit {
  /** The real path. Throws if either path is denied or has a secret's name. */
  realPath(path: string, options: CallOptions): Promise<string>;
  /** Whether `realPath` would succeed. */
  allows(path: string, options: CallOptions): Promise<boolean>;
  /** Throws if a member is denied or has a secret's name. `paths` are the given and real paths of its container. */
  checkMember(paths: readonly string[], member: string, options: CallOptions): Promise<void>;
  /** Throws if `head` starts as a private key. `path` is a real path, followed for a member by `/` and its name. */
  checkContent(path: string, head: Uint8Array): void;
}

const PROCESS_SECRET = /^\/proc\/[^/]+\/(?:task\/[^/]+\/)?(environ|cmdline|mem)$/;

/** A rule that is ready for use. */
interface Resolved extends Rule {
  /** Its base in comparable form, both as written and with its links followed. */
  bases: string[];
  matches?: Matcher;
}

/** Throws a `TypeError` for a rule that would not mean what it seems to. */
export function createPermit(
  { allow, deny = [], authorize, secrets }: Permissions,
  fileSystem: FileSystem,
  context: RuleContext,
): Permit {
  const { paths } = context;
  const follow = (path: string): Promise<string> | string => fileSystem.realPath?.(path) ?? path;
  const denyRules = deny.flatMap((rule) => parseRule(rule, context, true));
  const allowRules = allow?.map((rule) => parseRule(rule, context, false));
  const matchers = new Map<string, Matcher>();
  /** Links in allow rules are followed once, so that a link planted later cannot widen them. */
  let pinned: Resolved[] | undefined;

  async function resolve(rules: Rule[], denying: boolean): Promise<Resolved[]> {
    const resolved: Resolved[] = [];
    for (const rule of rules) {
      const { base, glob } = rule;
      if (glob && !matchers.has(glob)) matchers.set(glob, await compile(glob));
      const real = base && await Promise.resolve(follow(base)).catch(() => base);
      const bases = [...new Set([base, real])].map((each) => comparable(each, paths, denying));
      resolved.push({ ...rule, bases, matches: glob ? matchers.get(glob) : undefined });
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
    return rules.filter(({ bases, matches }) => bases.some((base) => covers(base, matches, compared)));
  }

  function isListed(path: string): boolean {
    const allowing = matching(pinned ?? [], path, false);
    const secret = PROCESS_SECRET.exec(path)?.[1];
    if (secret) return allowing.some((rule) => rule.name === secret);
    // Merely opening a UNC path sends the user's credentials to its host.
    if (paths.windows && path.startsWith("\\\\")) return allowing.some((rule) => rule.base);
    return !allow || allowing.length > 0;
  }

  /** Whether an allow rule ends in the name of this file, or of a link to it. */
  function isNamed(path: string): boolean {
    const compared = comparable(path, paths, false);
    return matching(pinned ?? [], path, false).some(({ name, bases }) =>
      bases.includes(compared) || comparable(name, paths, false) === posix.basename(compared)
    );
  }

  function isSecret(path: string): boolean {
    return secrets !== "allow" && hasSecretName(comparable(path, paths, true)) && !isNamed(path);
  }

  async function realPath(path: string, options: CallOptions): Promise<string> {
    if (allowRules) pinned ??= await resolve((await Promise.all(allowRules.map(readings))).flat(), false);
    // Links in deny rules are followed each time, so that one cannot narrow them.
    const denying = denyRules.length ? await resolve(denyRules, true) : [];
    async function check(candidate: string): Promise<void> {
      if (matching(denying, candidate, true).length || !isListed(candidate)) throw denied(path);
      if (isSecret(candidate)) throw secretRefused(path, "name");
      if (authorize && await orAbort(authorize(candidate, options), options.signal) !== true) throw denied(path);
    }

    await check(path);
    const real = await follow(path);
    if (real !== path) await check(real);
    return real;
  }

  return {
    realPath,

    allows: (path, options) => realPath(path, options).then(() => true, () => false),

    async checkMember(containers, member, { signal }) {
      const denying = await orAbort(resolve(denyRules, true), signal);
      // A name cannot climb out of its container, and so out of the rules that cover what is in there.
      const inside = posix.resolve("/", member.replaceAll("\\", "/"));
      const candidates = containers.map((container) => container + inside);
      if (candidates.some((path) => matching(denying, path, true).length)) throw denied(candidates[0]);
      if (candidates.some(isSecret)) throw secretRefused(candidates[0], "name");
    },

    checkContent(path, head) {
      if (secrets !== "allow" && startsAsPrivateKey(head) && !isNamed(path)) throw secretRefused(path, "key");
    },
  };
}
