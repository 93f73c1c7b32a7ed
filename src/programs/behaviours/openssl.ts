import { limitedTo, pathEffects } from "../path-effects.ts";
import type { ProgramCall, ProgramStep } from "../program.ts";

/** Whether it prints no private key, even from a file that holds one. */
function showsOnlyPublicPart(call: ProgramCall): boolean {
  const command = call.operands[0]?.text ?? "";
  if (["x509", "req", "crl"].includes(command)) return true;
  return ["rsa", "dsa", "ec", "pkey"].includes(command) && call.has("-pubout", "-noout") && !call.has("-text");
}

/** A key that signs or connects is only loaded. `pkcs12` copies it into its output. */
export function openssl(call: ProgramCall): ProgramStep[] {
  const [inputs, keys] = [
    pathEffects("read", call.cwd, call.valuesOf("-in")),
    pathEffects("read", call.cwd, call.valuesOf("-key", "-inkey")),
  ];
  return [
    ...(showsOnlyPublicPart(call) ? limitedTo("public", inputs) : inputs),
    ...(call.operands[0]?.text === "pkcs12" ? keys : limitedTo("load", keys)),
  ];
}
