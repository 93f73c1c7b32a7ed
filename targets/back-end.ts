import type { BackEnd } from "../src/backend/generate.ts";
import { agentsMdTarget } from "./agents-md/target.ts";
import { guardianTarget } from "./guardian/target.ts";
import { HOSTS } from "./index.ts";
import { writeCandidates, writeDocument } from "./policy-yaml/document.ts";

const hosts = Object.values(HOSTS).map((host) => host.backEnd());

export const BACK_END: BackEnd = {
  writeDocument,
  writeCandidates,
  targets: [...hosts.flatMap(({ target }) => target ?? []), guardianTarget, agentsMdTarget],
  wirings: hosts.map(({ wiring }) => wiring),
};
