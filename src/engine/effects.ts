import { clipped, quoted } from "../base/words.ts";
import type { CapabilityUse, Effect } from "../ir/effect.ts";
import { matchCapabilities } from "./capabilities.ts";
import { judgeCommand } from "./commands.ts";
import { judgePath } from "./paths.ts";
import type { Scene } from "./scene.ts";
import { NOTHING, type Verdict, weigh } from "./verdict.ts";

function subjectOf({ name, input: { url } }: CapabilityUse): string {
  return name === "net.fetch" && typeof url === "string"
    ? `${quoted(name)} of ${quoted(clipped(url, 200))}`
    : quoted(name);
}

export function judgeEffect(scene: Scene, effect: Effect): Verdict {
  switch (effect.kind) {
    case "command":
      return judgeCommand(scene, effect);
    case "path":
      return judgePath(scene, effect);
    case "capability":
      return weigh(
        matchCapabilities(scene, { place: scene.placeOf(scene.cwd), uses: [effect], subject: subjectOf(effect) }),
      );
    case "unresolved":
      return { ...NOTHING, unresolved: [effect.cause] };
  }
}
