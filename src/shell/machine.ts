import { UNKNOWN } from "../ir/invocation.ts";
import type { World } from "../ir/world.ts";
import { repositoryOf } from "../programs/places.ts";
import type { Findings } from "./findings.ts";

// What a look at the disk costs, in the steps of `Findings`.
const STEPS_PER_LOOK = 32;
const STEPS_PER_PATH = 16;
const STEPS_PER_GIT_CALL = 20_000;

/** What is on the disk is part of the job, so each path that is found earns steps, up to a number of paths. */
const STEPS_EARNED_IN_LISTING = 100;
const STEPS_EARNED_IN_WALK = 1000;
const MOST_EARNING_PATHS = 50_000;
const FREE_WALKS = 8;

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
  private walks = 0;

  constructor(
    private readonly real: World,
    findings: Findings,
  ) {
    let earningPaths = MOST_EARNING_PATHS;
    const earning = <Found extends readonly string[] | undefined>(steps: number, found: Found): Found => {
      const count = Math.min(found?.length ?? 0, earningPaths);
      earningPaths -= count;
      findings.spend(-count * steps);
      return found;
    };
    const namesIn = remembering((folder) => earning(STEPS_EARNED_IN_LISTING, real.namesIn(folder)));
    const pathsBelow = remembering((folder) => earning(STEPS_EARNED_IN_WALK, real.pathsBelow(folder)));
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

  /** The engine walks each folder that is deleted or moved. After the first few, that counts as the script's work. */
  expectWalk(folder: string): void {
    this.walks += 1;
    if (this.walks > FREE_WALKS) this.world.pathsBelow(folder);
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
