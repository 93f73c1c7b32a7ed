import { UNKNOWN } from "../ir/invocation.ts";
import type { World } from "../ir/world.ts";
import { repositoryOf } from "../programs/places.ts";
import type { Findings } from "./findings.ts";

// What a look at the disk costs, in the steps of `Findings`.
const STEPS_PER_LOOK = 32;
const STEPS_PER_PATH = 16;
const STEPS_PER_GIT_CALL = 20_000;

function remembering<T>(look: (key: string) => T): (key: string) => T {
  const answers = new Map<string, T>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, look(key));
    return answers.get(key) as T;
  };
}

/** The machine as one script sees it: each look is counted, and a switch of branch is remembered. */
export class Machine {
  readonly world: World;
  /** The branches that each repository has been switched to, latest last. They outlive a subshell. */
  private readonly switches = new Map<string, (string | undefined)[]>();

  constructor(
    private readonly real: World,
    findings: Findings,
  ) {
    const namesIn = remembering((folder) => real.namesIn(folder));
    const pathsBelow = remembering((folder) => real.pathsBelow(folder));
    this.world = {
      ...real,
      namesIn(folder) {
        findings.spend(STEPS_PER_LOOK + (namesIn(folder)?.length ?? 0));
        return namesIn(folder);
      },
      pathsBelow(folder) {
        findings.spend(STEPS_PER_LOOK + STEPS_PER_PATH * pathsBelow(folder).length);
        return pathsBelow(folder);
      },
      gitWouldTake(selection) {
        findings.spend(STEPS_PER_GIT_CALL);
        return real.gitWouldTake(selection);
      },
      branch: (cwd) => {
        const switched = this.switchedBranch(cwd);
        return switched === UNKNOWN ? undefined : (switched ?? real.branch(cwd));
      },
    };
  }

  /** Undefined while the repository is on the branch that it started on. */
  switchedBranch(cwd: string): string | undefined {
    return this.switches.size === 0 ? undefined : this.switches.get(this.repositoryAt(cwd))?.at(-1);
  }

  /** `-` is the branch before the current one. */
  switchBranch(cwd: string, branch: string): void {
    const repository = this.repositoryAt(cwd);
    const history = this.switches.get(repository) ?? [UNKNOWN, undefined];
    this.switches.set(repository, [history.at(-1), branch === "-" ? history.at(-2) : branch]);
  }

  private repositoryAt(cwd: string): string {
    return repositoryOf(this.world, cwd) ?? this.real.root;
  }
}
