import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/powershell/*.test.ts"], setupFiles: ["test/support/setup.ts"], testTimeout: 300_000 },
});
