import { defineConfig } from "vitest/config";
import base from "../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { include: ["test/powershell/*.test.ts"], setupFiles: ["test/support/setup.ts"], testTimeout: 300_000 },
});
