// A condition on the files of a listing leaves out those for which it is known to be false.
import { once } from "../../base/collections.ts";
import type { PowerShellFrame } from "./frame.ts";
import { FALSE, NULL, textsIn, type Value } from "./values.ts";

/** What `Where-Object` leaves of an item. */
export function narrowed(item: Value, condition: Value, { interpreter }: PowerShellFrame): Value {
  if (item.kind !== "per-file" || condition.kind !== "per-file" || condition.files !== item.files) {
    const truths = textsIn(condition);
    return truths.length > 0 && truths.every((truth) => truth === FALSE) ? NULL : item;
  }
  const files = once(() => {
    interpreter.collector.spend(item.files().length * condition.size);
    return item.files().filter((file) => condition.textOf(file) !== FALSE);
  });
  return { ...item, files, pattern: undefined };
}

/** Narrows the loop items that `$_` and these variables hold, in the scope of a part that runs under `condition`. */
export function assuming(condition: Value, names: readonly string[], frame: PowerShellFrame): PowerShellFrame {
  if (condition.kind !== "per-file") return frame;
  const narrow = (value: Value): Value =>
    value.kind === "per-file" && value.isOneItem ? narrowed(value, condition, frame) : value;
  for (const name of names) {
    const value = frame.scope.get(name);
    if (value?.kind === "per-file") frame.scope.assume(name, narrow(value));
  }
  return { ...frame, item: frame.item && narrow(frame.item) };
}
