import { defineConfig } from "vitest/config";
import { generatedModule } from "../src/build/generated-modules.js";

export default defineConfig({
  plugins: [
    {
      name: "generated-modules",
      enforce: "pre",
      // Vite would read anything that ends in `.json?…` as JSON, so a validator goes by another name.
      async resolveId(id, importer) {
        if (!id.endsWith("?validator")) return undefined;
        const schema = await this.resolve(id.replace("?validator", ""), importer);
        return `${schema?.id}.validator.js`;
      },
      load: (id) => generatedModule(id.replace(/\.validator\.js$/, "?validator")),
    },
  ],
  define: { VERSION: '"0.0.0"', BUILD_ID: '"test"' },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**", "test/hosts/**", "test/powershell/**"],
    setupFiles: ["test/support/setup.ts"],
    // Vitest would leave a core idle, and load the sources again for each file.
    maxWorkers: "100%",
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
