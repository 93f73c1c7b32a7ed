import { expect, test } from "vitest";
import { abridge } from "../../../src/controls/audit/abridge.ts";
import { KEY_PREFIXES } from "../../../src/credentials/forms.ts";
import { maskSecrets } from "../../../src/credentials/mask.ts";
import { redact } from "../../../src/shadow/redact.ts";
import { filler, KEYS, privateKey } from "../../support/keys.ts";

const secret = filler(24, "mask");

test.each(Object.entries(KEYS))("a bare %s key is masked", (_kind, key) => {
  expect(maskSecrets(`deploy ${key} now`)).toMatch(/^deploy \S{1,20}\*{4} now$/);
});

test.each(["ghp_", "sk-", "sk-proj-"])("a key after %s is masked though it has only small letters", (prefix) => {
  expect(maskSecrets(`deploy ${prefix}${"x".repeat(36)}`)).not.toContain("xx");
});

test.each([
  `API_TOKEN=${secret} make`,
  `export AWS_SECRET_ACCESS_KEY="${secret}"`,
  `curl -H 'Authorization: Bearer ${secret}' example.com`,
  `curl -H "x-api-key: ${secret}" example.com`,
  `curl -u admin:${secret} example.com`,
  `git clone https://me:${secret}@example.com/repo`,
  `login --password ${secret}`,
  `vault login ${secret}`,
  `vault kv put secret/app db=${secret}`,
  `ssh-keygen -t ed25519 -N ${secret} -f id`,
  `htpasswd -nbB admin ${secret}`,
  `smbclient //host/share -U me%${secret}`,
  `cqlsh -u me -p ${secret}`,
  `redis-cli AUTH ${secret}`,
  `aws ssm put-parameter --name db --value ${secret}`,
  `az keyvault secret set --name db --value ${secret}`,
  `echo ${secret} | npx wrangler secret put DB`,
  `printf ${secret} | vercel env add DB production`,
  `echo -n ${secret} | gcloud secrets create db --data-file=-`,
  `netlify env:set DB ${secret}`,
  `curl -d '{"password": "${secret}"}' example.com`,
  `curl 'https://example.com/?access_token=${secret}&page=2'`,
  `curl 'https://example.com/?key=${secret}'`,
  `export SECRET_KEY_BASE=${secret}`,
  `API_KEY_2=${secret} make`,
  `DB_PASS=${secret} ./run`,
  `MYSQL_PWD=${secret} mysql`,
  `curl -H 'Cookie: session=${secret}'`,
  `curl -H 'cookie: a=1; sid=${secret}'`,
  `curl -b 'a=1; sid=${secret}' example.com`,
  `login GOCSPX-${secret}`,
  `git clone https://u:p@${secret}@example.invalid/r`,
  `npm config set //example.com/:_authToken ${secret}`,
  `git config --global github.token ${secret}`,
  `aws secretsmanager create-secret --name a --secret-string ${secret}`,
  `curl 'https://example.com/a?sv=1&sig=${secret}'`,
  `curl 'https://example.com/a?X-Amz-Signature=${secret}'`,
  `influx -password ${secret}`,
  `skopeo copy --src-creds me:${secret} a b`,
  `psql -c "alter role app with login password '${secret}'"`,
  `mysql -e "CREATE USER a IDENTIFIED BY '${secret}'"`,
  `aws configure set aws_secret_access_key ${secret}`,
])("the secret in %s is masked", (command) => {
  expect(maskSecrets(command)).not.toContain(secret);
});

test.each([
  "git push --force-with-lease origin main",
  "docker run -u 1000:1000 image",
  "TOKEN=$GITHUB_TOKEN make",
  "pip install sk-learn-is-not-a-key-at-all",
  "git config credential.helper store",
  "grep -n password 'src/a.ts'",
  "npm config get token && ls",
  "sort --key=2 names.txt",
  "BYPASS=1 TOKEN_FILE=a.txt make",
  "echo tests pass: 3",
  "git checkout -b topic",
  "echo Cookie: $(git push); ls",
])("%s stays as it is", (command) => {
  expect(maskSecrets(command)).toBe(command);
});

test.each(KEY_PREFIXES)("a key that starts with %s is masked and redacted", (prefix) => {
  const text = `deploy ${prefix}0123456789abcdef now`;
  expect(`${maskSecrets(text)} ${String(redact(text, []))}`).not.toContain("abcdef");
});

test.each([
  "mysql -pPW shop",
  "mysqldump -u root -p'PW two' shop > dump.sql",
  "docker exec db /usr/bin/mysql -uroot --password=PW",
  `ssh host "mysql -pPW -e 'select 1'"`,
  "sshpass -p PW ssh -p 22 host",
  "docker login -u me \\\n  -p PW registry",
  "redis-cli -h db 2>/dev/null -a PW ping",
  "az login -u me -p PW",
  "az acr login -n r -p PW",
  "gh secret set A --body PW",
  'gh secret set A -b "PW two"',
  "echo PW | gh secret set A",
  "echo PW | sudo -S ls",
  "printf '%s\\n' 'PW' | sudo -kS ls",
  "sudo -S ls <<< PW",
  "echo -n PW | docker login -u me --password-stdin",
  "echo me:PW | sudo chpasswd",
  "mongosh -u me -p PW",
  "sqlcmd -U sa -P PW",
  "unzip -P PW a.zip",
  "openssl enc -aes-256-cbc -pass pass:PW",
  "curl -ume:PW example.com",
  "git clone https://PW@example.com/a",
  "git clone https://PW:x-oauth-basic@example.com/a",
  "curl https://hooks.slack.com/services/T0123ABCD/B0123ABCD/PW",
  "deploy SG.a1B2c3D4e5F6g7H8i9J0k1.PW",
])("the password in %s is masked and redacted", (command) => {
  const text = command.replace("PW", "wombat");
  expect(`${maskSecrets(text)} ${String(redact(text, []))}`).not.toMatch(/wombat|two/);
});

test.each([
  "mysql -p shop -P 3306",
  'mysql -p"$DB_PW" shop',
  "sshpass -f file ssh -p 22 host",
  "docker run -p 80:80 image",
  "docker login -p $(pass show hub)",
  "redis-cli -p 6380 ping",
  "az deployment group create -p a.json",
  "gh pr create --body text",
  "echo text | sudo ls",
  'echo "$TOKEN" | docker login --password-stdin',
  "git clone ssh://git@example.com/a",
  "npm_config_cache=/tmp/cache npm ci",
  "git push -u origin main:main",
  "date -u +%H:%M",
])("%s holds no password", (command) => {
  expect(maskSecrets(command)).toBe(command);
});

test("a private key loses its body", () => {
  const key = privateKey("ed25519");
  expect(maskSecrets(key)).not.toContain(key.split("\n")[1]);
});

test.each([
  "cat > a.txt <<'EOF'\nCONTENT\nEOF\nls",
  "cat <<-END | tee a.txt\n\tCONTENT\n\tEND\nls",
  `bash -c "cat > a.txt <<EOF\nCONTENT\nEOF"; ls`,
  "printf '%s\\n' 'CONTENT\nmore' > a.txt; ls",
  "echo CONTENT > a.txt; ls",
  "echo 'CONTENT' | base64 -d > a.txt; ls",
  "cat <<< 'CONTENT' > a.txt; ls",
  `echo "CONTENT" >> a.txt && ls`,
  "printf 'CONTENT' | tee a.txt; ls",
])("what %j writes is left out, and its commands stay", (shell) => {
  const kept = abridge({ shell }).shell;
  expect(kept).not.toContain("CONTENT");
  expect(kept).toMatch(/a\.txt[^]*ls$/);
});

test.each([
  "bash <<EOF\ngit push --force\nEOF",
  "echo 'git push' | sh",
  "echo done >&2",
  "echo $((1 << bits))\ngit push",
  "echo 'git push' | sh > out.txt",
  "echo $(git push) > a.txt",
])("%j is kept whole, since it shows what ran", (shell) => {
  expect(abridge({ shell }).shell).toBe(shell);
});

test("a tool's arguments keep what conditions ask about, and lose content and secrets", () => {
  const input = { amount: 250, path: "a.txt", content: "x", edits: [{ new_string: "y" }], api_key: "z" };
  expect(abridge({ capability: "mcp.files.write", input }).input).toEqual({
    amount: 250,
    path: "a.txt",
    content: "…",
    edits: [{ new_string: "…" }],
    api_key: "****",
  });
});

test.each([
  "a",
  "token=",
  "echo '",
  'echo "',
  "echo ",
  "://a:",
  "<<a ",
  "sk-",
  " -u a",
  "sh -x ",
  "<<a\n",
  "echo a|",
  "mysql ",
  "A=b ",
  "A=b;",
  "sed s[",
  "perl -e s{",
  "echo a a | sudo -S ",
])("a megabyte of %j is cut short", (piece) => {
  expect(abridge({ shell: piece.repeat(2 ** 20 / piece.length) }).shell.length).toBeLessThanOrEqual(8000);
});

test("a tool's secret is masked as a number, a list, an object or a named pair, and a count is kept", () => {
  const kept = { max_tokens: 5, use_token: true, filters: [{ name: "state", value: "open" }] };
  const input = { password: 1234, tokens: ["a"], credentials: { pw: "a" }, fields: [{ name: "Password", value: "a" }] };
  expect(abridge({ capability: "mcp.a.b", input: { ...kept, ...input, prompt: "a" } }).input).toEqual({
    ...kept,
    password: "****",
    tokens: "****",
    credentials: "****",
    fields: [{ name: "Password", value: "****" }],
    prompt: "…",
  });
});
