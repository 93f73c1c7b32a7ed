import { append, memoised } from "../base/collections.ts";
import { folderName, joinPath, pathWithin } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import type { PathEffect, WrittenText } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { System } from "../ir/system.ts";
import { repositoryOf } from "../programs/path-effects.ts";
import type { EffectCollector } from "./effect-collector.ts";

// The cost of each query of the system, in the steps of `EffectCollector`.
const STEPS_PER_LOOK = 32;
const STEPS_PER_PATH = 16;
const STEPS_PER_GIT_CALL = 20_000;

/** Each path found on the disk raises the step limit, up to a number of paths, so large folders can be read. */
const STEPS_EARNED_IN_LISTING = 100;
const STEPS_EARNED_IN_WALK = 1000;
const MAX_CREDITED_PATHS = 50_000;

/** Adds the protected files that a bounded walk missed, each after its folders. */
function withFiles(folder: string, walked: readonly string[], files: readonly string[]): readonly string[] {
  if (files.length === 0) return walked;
  const paths = new Set(walked);
  const add = (prefix: string): void => {
    if (prefix === "" || paths.has(joinPath(folder, prefix))) return;
    add(folderName(prefix));
    paths.add(joinPath(folder, prefix));
  };
  for (const file of files) add(file);
  return [...paths];
}

/** A `System` that charges steps for each query, and reflects the script's own writes and branch switches. */
export class MeteredSystem {
  readonly system: System;
  readonly protectedFiles: (folder: string) => readonly string[];
  /** For each file that the script has written so far, the content of each write where that is given. */
  private readonly written = new Map<string, PathEffect["content"][]>();
  /** The branches that each repository has been switched to, latest last. They outlive a subshell. */
  private readonly switches = new Map<string, (string | undefined)[]>();

  constructor(
    private readonly real: System,
    private readonly collector: EffectCollector,
    findProtected: (folder: string) => readonly string[] | undefined,
  ) {
    this.protectedFiles = memoised((folder: string) => {
      const files = findProtected(folder);
      if (!files)
        collector.add({ kind: "unresolved", cause: `${quoted(folder)} holds more files than can be looked at` });
      return files ?? [];
    });
    let earningPaths = MAX_CREDITED_PATHS;
    const earning = <Found extends readonly string[] | undefined>(steps: number, found: Found): Found => {
      const count = Math.min(found?.length ?? 0, earningPaths);
      earningPaths -= count;
      collector.spend(-count * steps);
      return found;
    };
    const namesIn = memoised((folder: string) => earning(STEPS_EARNED_IN_LISTING, real.namesIn(folder)));
    const pathsBelow = memoised((folder: string) =>
      earning(STEPS_EARNED_IN_WALK, withFiles(folder, real.pathsBelow(folder), this.protectedFiles(folder))),
    );
    this.system = {
      ...real,
      namesIn(folder) {
        collector.spend(STEPS_PER_LOOK + (namesIn(folder)?.length ?? 0));
        return namesIn(folder);
      },
      pathsBelow(folder) {
        collector.spend(STEPS_PER_LOOK + STEPS_PER_PATH * pathsBelow(folder).length);
        return pathsBelow(folder);
      },
      gitWouldTake(selection) {
        collector.spend(STEPS_PER_GIT_CALL);
        return real.gitWouldTake(selection);
      },
      gitWouldRestore(restoration) {
        collector.spend(STEPS_PER_GIT_CALL);
        return earning(STEPS_EARNED_IN_LISTING, real.gitWouldRestore(restoration));
      },
      readText: (file) => {
        if (!this.written.has(file)) return real.readText(file);
        const content = this.written.get(file)?.at(-1)?.();
        return content && !content.appends && !content.text.split("\n").includes(UNKNOWN) ? content.text : UNKNOWN;
      },
      branch: (cwd) => {
        const switched = this.switchedBranch(cwd);
        return switched === UNKNOWN ? undefined : (switched ?? real.branch(cwd));
      },
    };
  }

  noteWrite({ path, content }: PathEffect): void {
    if (this.isOwnLine()) append(this.written, path, content);
  }

  /** The texts that the script has written into a file so far. A write such as `chmod` has none. */
  writesTo(file: string): WrittenText[] {
    const writes = this.written.get(file) ?? [];
    const texts = writes.flatMap((content) => content?.() ?? []);
    this.collector.spend(writes.length + texts.reduce((length, { text }) => length + (text.length >> 2), 0));
    return texts;
  }

  /** What an existing script does to files and branches is not followed, or it would make the typed commands uncertain. */
  private isOwnLine(): boolean {
    return (this.collector.origin?.status() ?? "new") === "new";
  }

  /**
   * Whether `cd` to `folder` may fail. False if `from` is not on the disk either, since then the disk tells nothing.
   */
  lacksFolder(folder: string, from: string): boolean {
    if (this.system.namesIn(folder) || !this.system.namesIn(from)) return false;
    this.collector.spend(STEPS_PER_LOOK + this.written.size);
    return ![...this.written.keys()].some((path) => pathWithin(folder, path) !== undefined);
  }

  /** Undefined while the repository is on the branch that it started on. */
  switchedBranch(cwd: string): string | undefined {
    return this.switches.size === 0 ? undefined : this.switches.get(this.repositoryAt(cwd))?.at(-1);
  }

  /** `-` is the branch before the current one. */
  switchBranch(cwd: string, branch: string): void {
    if (!this.isOwnLine()) return;
    const repository = this.repositoryAt(cwd);
    const history = this.switches.get(repository) ?? [UNKNOWN, undefined];
    this.switches.set(repository, [history.at(-1), branch === "-" ? history.at(-2) : branch]);
  }

  private repositoryAt(cwd: string): string {
    return repositoryOf(this.system, cwd) ?? this.real.root;
  }
}
