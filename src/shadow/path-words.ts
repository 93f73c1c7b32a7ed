// Which words of a text are paths.

const EXTENSIONS =
  "[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|c|cc|cpp|h|hpp|sh|ps1|sql|tf|vue|svelte|html?|s?css|mdx?|txt|jsonl?|ya?ml|toml|ini|cfg|conf|env|xml|lock|log|csv|pdf|docx?|xlsx?|pptx?|png|jpe?g|svg|zip|gz|tar|tgz|bak|db|sqlite3?|parquet|pem|key|crt|cer|der|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate|hcl|properties|plist|ipynb";
const FILE_NAME = new RegExp(String.raw`[\p{L}\p{N}_]\.(?:${EXTENSIONS})(?![\p{L}\p{N}])`, "iu");
/** `.env` and `.npmrc`, and the keys of SSH, which have no extension. */
const BARE_FILE_NAME = /(?:^|[=:,])(?:\.[a-z][\w.-]+|id_(?:rsa|dsa|ecdsa|ed25519)\b)/;
const PROSE =
  /^(?:[/\\]+|\d+(?:\/\d+)+|and\/or|n\/a|i\/o|a\/b|ci\/cd|ui\/ux|tcp\/ip|read\/write|input\/output|(?:node|next|vue)\.js)$/i;

export function isPath(word: string): boolean {
  return (/[/\\]/.test(word) || FILE_NAME.test(word) || BARE_FILE_NAME.test(word)) && !PROSE.test(word);
}

const ROOTED = /^[(<["'`]*(?:\w+=)?(?:~|\.{1,2}|[A-Za-z]:)?[/\\][^/\\]/;
const MAX_WORDS_IN_NAME = 5;

/** How many of the `next` words continue the path that `piece` starts: those up to the next slash or extension. */
function continuationLength(piece: string, next: readonly string[]): number {
  const last = next.findIndex((word) => /[/\\]/.test(word) || FILE_NAME.test(word));
  const end = next[last];
  if (end === undefined || FILE_NAME.test(piece) || ROOTED.test(end) || PROSE.test(end)) return 0;
  const before = [piece, ...next.slice(0, last)];
  if (before.some((word) => /[,;:!?.]$/.test(word))) return 0;
  // "/srv/app fails to load a.txt" is a sentence, and "/srv/Merger Plans Q3.txt" is a name.
  return /[/\\]/.test(end) || before.slice(1).every((word) => !/^\p{Ll}/u.test(word)) ? last + 1 : 0;
}

/** Makes one word of an unquoted path that has spaces in it. */
export function joinPaths(line: string): string {
  const words = line.split(" ");
  let remaining = 0;
  return words
    .map((word, index) => {
      const glue = index === 0 ? "" : remaining > 0 ? "_" : " ";
      const inPath = remaining > 0 || ROOTED.test(word);
      remaining = Math.max(0, remaining - 1);
      if (inPath && remaining === 0)
        remaining = continuationLength(word, words.slice(index + 1, index + 1 + MAX_WORDS_IN_NAME));
      return glue + word;
    })
    .join("");
}
