// A worker that does one job at a time. A search cannot hear a message, so it is cancelled by
// ending its worker.

import type { Jobs } from "./worker";

let address: string | null = null;

function newWorker(): Worker {
  const source = (document.getElementById("worker") as HTMLScriptElement).text;
  address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Worker(address);
}

export class Lane {
  static module: WebAssembly.Module;
  private worker: Worker | null = null;
  private isBusy = false;
  private starting: number | undefined;

  /** Cancels the job before, whose promise is then never settled. A failure is a sentence. */
  async run<Job extends keyof Jobs>(job: Job, ...values: Parameters<Jobs[Job]>): Promise<string> {
    this.cancel();
    // Starting a worker takes time, which the input that asked for it should not wait for.
    await new Promise((resolve) => {
      this.starting = setTimeout(resolve);
    });
    this.worker ??= newWorker();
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
    clearTimeout(this.starting);
    if (this.isBusy) this.close();
  }

  close(): void {
    clearTimeout(this.starting);
    this.worker?.terminate();
    this.worker = null;
    this.isBusy = false;
  }
}
