import { quoted } from "../../base/words.ts";
import { define } from "../diagnostic.ts";

export const misshapenSettings = define<{ keys: readonly string[]; expected: "object" | "array" }>({
  code: "misshapen_settings",
  severity: "error",
  explanation:
    "A host's settings file has another kind of value where our entries belong. Replacing it could lose something of yours, so the file is left as it is.",
  describe: ({ keys, expected }) => ({
    message: `${keys.length > 0 ? quoted(keys.join(".")) : "this file"} is not a JSON ${expected}`,
    hint: `make it an ${expected}, or remove it`,
  }),
});
