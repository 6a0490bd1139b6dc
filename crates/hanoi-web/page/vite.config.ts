import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  assetsInclude: ["**/*.gz"],
  plugins: [viteSingleFile({ removeViteModuleLoader: true })],
  build: { modulePreload: false },
});
