// Runs the engine's slow calls away from the page.

import init, { check, mark, search, survey, worksheet } from "../generated/hanoi_web.js";
import { reasonOf } from "./reason";

const jobs = { check, mark, survey, search, worksheet };
export type Jobs = typeof jobs;

interface Order {
  module: WebAssembly.Module;
  job: keyof Jobs;
  values: unknown[];
}

self.onmessage = async ({ data: { module, job, values } }: MessageEvent<Order>): Promise<void> => {
  try {
    await init({ module_or_path: module });
    postMessage({ result: (jobs[job] as (...values: unknown[]) => string)(...values) });
  } catch (error) {
    postMessage({
      error: error instanceof WebAssembly.RuntimeError ? "The search ran out of memory." : reasonOf(error),
    });
  }
};
