// Where the hook hands over to the runtime controls.
import type { Outcome } from "../ir/decision.ts";
import type { BeforeTool, HookEvent, Prompt, Reply } from "../ir/hook-event.ts";
import type { Request } from "../ir/request.ts";
import type { Host, Settings } from "../ir/settings.ts";

export interface Project {
  /** Native and absolute. */
  readonly root: string;
  /** False where there is no policy.yaml, and only the built-in and personal layers apply. */
  readonly hasDocument: boolean;
  readonly settings: Settings;
}

/** A control's objection. Neither the bypass nor an approval lifts it. */
export interface Veto {
  /** Stands where a rule's id would: `budget:per_day_usd`. */
  readonly rule: string;
  readonly message: string;
  /** Ends the run, and not only this call. */
  readonly halts: boolean;
}

/** What a `git commit` in the call would take. Paths are native and absolute, and may be those of deleted files. */
export interface Commit {
  /** Taken as the index has them now. */
  readonly staged: readonly string[];
  /** Taken as the working tree has them, through `-a`, a pathspec or an earlier `git add` in the same script. */
  readonly unstaged: readonly string[];
}

/** What came of one message. */
export interface Handled {
  readonly host: Host;
  /** Absent where the message could not be read. */
  readonly event?: HookEvent;
  readonly root: string;
  /** Absent where the policy could not be read. */
  readonly project?: Project;
  /** What a tool call amounts to. The most severe `decide` of them is the policy's outcome. */
  readonly requests: readonly Request[];
  /** That of the rules and the controls, before any bypass or approval. `error` also stands for a crash. */
  readonly outcome: Outcome;
  /** The ids of the rules that objected, with the one that decides first. */
  readonly rules: readonly string[];
  readonly liftedBy?: "bypass" | "approval";
  readonly reply: Reply;
}

/** Runs before every tool call, whatever the rules say of it. What it throws refuses the call. */
export async function beforeTool(_event: BeforeTool, _project: Project, _commit?: Commit): Promise<Veto | undefined> {
  return undefined;
}

/** Runs when a person sends a prompt. What it throws refuses the prompt. */
export async function beforePrompt(_event: Prompt, _project: Project): Promise<Veto | undefined> {
  return undefined;
}

/** Runs once for every message, before the reply is sent. What it throws is said on stderr, and changes no reply. */
export function afterHandling(_handled: Handled): void {}
