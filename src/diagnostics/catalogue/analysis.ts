import { define } from "../diagnostic.ts";

export const conflict = define<{ detail: string; witness: string }>({
  code: "conflict",
  severity: "error",
  explanation: "Two rules of one layer and one priority contradict each other.",
  describe: ({ detail, witness }) => ({ message: detail, notes: [`both match ${witness}`] }),
});
