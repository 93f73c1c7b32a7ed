import type { HostBackEnd } from "../src/backend/target.ts";
import type { UsageFormat } from "../src/controls/budget/usage-format.ts";
import type { Headless } from "../src/host/headless.ts";
import type { Protocol } from "../src/host/protocol.ts";
import type { TranscriptLayout } from "../src/host/transcript.ts";
import type { HostName } from "../src/ir/settings.ts";
import type { HostInfo } from "./host-info.ts";

/** Where a host records its runs, and how to read the tool calls and the spend in them. */
export interface TranscriptFormat extends TranscriptLayout, UsageFormat {}

/** A coding agent. Its `host.ts` is in the hook's bundle, so each function below comes from a `*.lazy.ts` file. */
export interface Host extends HostInfo, Protocol {
  readonly name: HostName;
  readonly backEnd: () => HostBackEnd;
  /** Absent where budgets and `replay` cannot read the host's runs. */
  readonly transcript?: () => TranscriptFormat;
  /** Absent where `propose --with` cannot run the host. */
  readonly headless?: () => Headless;
}
