// A worker that does one job at a time. A search cannot hear a message, so it is cancelled by
// ending its worker.

import type { Jobs } from "./worker";
import EngineWorker from "./worker?worker&inline";

export class Lane {
  static module: WebAssembly.Module;
  private worker: Worker | null = null;
  private isBusy = false;

  /** Cancels the job before, whose promise is then never settled. A failure is a sentence. */
  run<Job extends keyof Jobs>(job: Job, ...values: Parameters<Jobs[Job]>): Promise<string> {
    this.cancel();
    this.worker ??= new EngineWorker();
    const worker = this.worker;
    this.isBusy = true;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<{ result: string } | { error: string }>) => {
        this.isBusy = false;
        if ("result" in data) resolve(data.result);
        else reject(data.error);
      };
      worker.onerror = () => reject("This browser does not let the page search in the background.");
      worker.postMessage({ module: Lane.module, job, values });
    });
  }

  cancel(): void {
    if (this.isBusy) this.close();
  }

  close(): void {
    this.worker?.terminate();
    this.worker = null;
    this.isBusy = false;
  }
}
