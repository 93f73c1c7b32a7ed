// Finds what a ban forbids doing to its paths.
import { OPTIONAL_FILES } from "../../../grammar/sentence/lexicon/files.ts";
import { isPath } from "../../../grammar/sentence/shapes.ts";
import type { Modifier, Phrase, Word } from "../../../grammar/sentence/syntax.ts";
import type { Access } from "../../ir/rule.ts";
import type { ChangeKind } from "../../ir/written.ts";
import type { Directive } from "../meaning/directive.ts";
import { linked, some, wordsOf, wordsUnder } from "../meaning/words.ts";

export type BannedAccess = Access | ChangeKind;

/** Adjectives for files that are in `HEAD` already. */
const EXISTING =
  /^(?:existing|(?:already-)?applied|historical|merged|published|released|committed|shipped|old|older|past|previous)$/;

/** Whether a phrase means whole files, unlike the objects of "add code to `core/`" and "remove a key from `a.json`". */
function isWholeFiles({ words }: Phrase): boolean {
  const head = words.at(-1)?.text ?? "";
  return isPath(head) || /^(?:files?|folders?|director(?:y|ies)|migrations?|tests|them|these|anything)$/.test(head);
}

const isReadme = ({ words }: Phrase): boolean => /^readmes?$/i.test(words.at(-1)?.text ?? "");

/** "existing migrations" are some of the files. "the old `lib/` folder" is all of it. */
function isExistingFiles({ words }: Phrase): boolean {
  return words.some(({ text }) => EXISTING.test(text)) && /^(?:files?|migrations?)$/.test(words.at(-1)?.text ?? "");
}

/** Whether a modifier says only that a migration is not new: "that has been applied", "once it is merged". */
export function saysExisting(modifier: Modifier): boolean {
  const isClause = linked([modifier], "relative", "after", "if").length > 0;
  return isClause && wordsUnder([modifier]).some(({ text }) => EXISTING.test(text) || /^(?:run|deployed)$/.test(text));
}

export function accessOf({ verbs, objects, modifiers, modality, dependsOn }: Directive): BannedAccess[] {
  const nouns = wordsOf(objects);
  const head = nouns.slice(-1);
  // In "No new `*.js` files" and "No manual edits to `x`", the nouns stand for the verb.
  if (verbs.length === 0 && nouns[0]?.text === "new" && head[0]?.text === "files") return ["create"];
  // "No `.js` files", "No CSS files"
  const isKind =
    nouns.length === 2 &&
    head[0]?.text === "files" &&
    /^(?:\*?\.(?:jsx?|s?css)|CSS|JavaScript)$/.test(nouns[0]?.text ?? "");
  if (verbs.length === 0 && isKind && modality === "never") return ["create"];
  const isUnwanted = nouns.some(({ text }) => OPTIONAL_FILES.test(text));
  // "No `yarn.lock`" may only say that there is none yet.
  const isRejected = isUnwanted && !some(head, "edit") && nouns.some(({ text }) => /^(?:tailwind|mod)\./.test(text));
  if (verbs.length === 0 && isRejected && modality === "never" && !dependsOn) return ["create"];
  if (verbs.length === 0) return modality === "protected" || some(head, "edit") ? ["write"] : [];
  const edits = some(verbs, "edit");
  const isOnOldMigrations = nouns.some(({ text }) => /^migrations?$/.test(text)) && modifiers.some(saysExisting);
  const editsExisting = edits && objects.length > 0 && (isOnOldMigrations || objects.every(isExistingFiles));
  // "anything in `a.json`" is a part of one file.
  const isInFile = head[0]?.text === "anything" && !wordsUnder(modifiers).some(({ text }) => text.endsWith("/"));
  const isOnFiles = !edits && !isInFile && objects.every((phrase) => isWholeFiles(phrase) || isReadme(phrase));
  const creates =
    verbs.some(({ text }) => text.startsWith("creat")) ||
    (some(verbs, "add", "put", "write") && head[0]?.text === "files") ||
    (some(verbs, "generate") && nouns[0]?.text === "new") ||
    (some(verbs, "add") && isUnwanted) ||
    // "Never add a `setup.py`". With a place, it is a line in another file: "to `.gitignore`".
    (verbs[0]?.text === "add" && /^(?:an?|root)$/.test(nouns[0]?.text ?? "") && modifiers.length === 0);
  const isBanned: Record<BannedAccess, boolean> = {
    read: some(verbs, "read"),
    write: edits && !editsExisting,
    create: isOnFiles && creates,
    modify: editsExisting,
    delete: editsExisting || (isOnFiles && some(verbs, "remove")),
    commit: some(verbs, "commit", "stage", "push"),
  };
  return (Object.keys(isBanned) as BannedAccess[]).filter((access) => isBanned[access]);
}

/** Whether an adjective says only what the access does: "new" for `create`, "existing" for `delete`. */
export function isImpliedBy(access: readonly BannedAccess[], { text }: Word): boolean {
  return /^(?:new|separate|additional|extra)$/.test(text)
    ? access.includes("create")
    : EXISTING.test(text) && access.includes("delete");
}
