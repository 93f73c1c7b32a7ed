// Runs the host tests in a network namespace that has only loopback, so that no host can reach anything but its mock.
import { spawnSync } from "node:child_process";
import { installHosts } from "./support/install.js";

if (process.platform !== "linux") throw new Error("The host tests need Linux, for its network namespaces.");
installHosts();

const asRoot = process.getuid() === 0 ? [] : ["--map-root-user"];
const vitest = ["node_modules/.bin/vitest", "run", "--config", "test/hosts/vitest.config.ts", ...process.argv.slice(2)];
const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
const { status, error } = spawnSync("unshare", ["--net", ...asRoot, "sh", "-c", script, "sh", ...vitest], {
  stdio: "inherit",
});
if (error) throw error;
process.exitCode = status ?? 1;
