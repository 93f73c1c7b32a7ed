// The variables, functions, aliases and location of a script. All are kept by name: `x`, `env:x`, `function:x`.
import { unique } from "../../base/collections.ts";
import { choice, UNKNOWN_VALUE, type Value } from "./values.ts";

export const LOCATION = "pwd";
/** What `Push-Location` has saved: a list of the latest location, and of the stack before it. */
export const LOCATION_STACK = "location:stack";
export const PREVIOUS_LOCATION = "location:previous";

const OUTER_SCOPE = /^(?:script|global):/;
const SCOPE_PREFIX = /^(?:script|global|local|private|using|variable):/;
const PROCESS_WIDE = /^(?:env:|location:|pwd$)/;

/** A layer of assignments. Each branch and each call gets one, so the cost of either is that of what it assigns. */
export class Scope {
  private readonly values = new Map<string, Value>();
  /** What a condition tells of a variable in this layer. It is no assignment, so a merge drops it. */
  private readonly assumed = new Map<string, Value>();
  /** The names whose assignments outlive a call. */
  private readonly shared = new Set<string>();

  constructor(private readonly parent?: Scope) {}

  get(name: string): Value | undefined {
    return this.lookUp(name.replace(SCOPE_PREFIX, ""));
  }

  set(name: string, value: Value): void {
    const key = name.replace(SCOPE_PREFIX, "");
    this.values.set(key, value);
    this.assumed.delete(key);
    if (OUTER_SCOPE.test(name) || PROCESS_WIDE.test(key)) this.shared.add(key);
  }

  assume(name: string, value: Value): void {
    this.assumed.set(name, value);
  }

  /** The names that this layer assigns. */
  names(): string[] {
    return [...this.values.keys()];
  }

  /** Takes over what a finished call has assigned outside itself. */
  keepShared(call: Scope): void {
    for (const name of call.shared) this.set(`script:${name}`, call.values.get(name) ?? UNKNOWN_VALUE);
  }

  /** Gives each name the choice of its values in these layers, one of which has run. An unset variable adds none. */
  merge(branches: readonly Scope[]): void {
    for (const name of unique(branches.flatMap((branch) => branch.names()))) {
      const inherited = name.startsWith("env:") ? UNKNOWN_VALUE : [];
      this.values.set(name, choice(branches.flatMap((branch) => branch.lookUp(name) ?? inherited)));
      this.assumed.delete(name);
      if (branches.some(({ shared }) => shared.has(name))) this.shared.add(name);
    }
  }

  private lookUp(key: string): Value | undefined {
    return this.assumed.get(key) ?? this.values.get(key) ?? this.parent?.lookUp(key);
  }
}
