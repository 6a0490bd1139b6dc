import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, defineConfig, type HtmlTagDescriptor, type Rolldown } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

async function workerSource(): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, lib: { entry: "src/worker.ts", formats: ["iife"], name: "worker" } },
  })) as [Rolldown.RolldownOutput];
  return output[0].code;
}

/** The engine and the worker. As strings in the script, they would take far longer to parse. */
async function payloads(): Promise<HtmlTagDescriptor[]> {
  // A server compresses base64 badly, so the module is compressed before it is made text.
  const module = gzipSync(readFileSync("generated/hanoi_web_bg.wasm"), { level: 9 }).toString("base64");
  const worker = await workerSource();
  return [
    { tag: "template", attrs: { id: "module" }, children: module, injectTo: "body" },
    { tag: "script", attrs: { id: "worker", type: "text/plain" }, children: worker, injectTo: "body" },
  ];
}

export default defineConfig({
  plugins: [
    { name: "payloads", transformIndexHtml: payloads },
    viteSingleFile({ removeViteModuleLoader: true }),
  ],
  build: { modulePreload: false },
});
