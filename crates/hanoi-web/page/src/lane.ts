// A worker that does one job at a time. A search cannot hear a message, so it is cancelled by
// ending its worker.

import type { Jobs } from "./worker";

let address: string | null = null;

function newWorker(): Worker {
  const source = (document.getElementById("worker") as HTMLScriptElement).text;
  address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Worker(address);
}

interface Order {
  job: keyof Jobs;
  values: unknown[];
  resolve: (result: string) => void;
  reject: (why: Error) => void;
}

type Reply = { result: string } | { error: string };

export class Lane {
  static module: WebAssembly.Module;
  private worker: Worker | null = null;
  private wanted: Order | null = null;
  private busySince: number | null = null;
  private ending: number | undefined;

  /** A job may run for `grace` milliseconds even if it is cancelled, since a new worker has a cost too. */
  constructor(private grace = 200) {}

  get isBusy(): boolean {
    return this.busySince !== null;
  }

  /** Cancels the job before, whose promise is then never settled. */
  run<Job extends keyof Jobs>(job: Job, ...values: Parameters<Jobs[Job]>): Promise<string> {
    this.cancel();
    return new Promise((resolve, reject) => {
      this.wanted = { job, values, resolve, reject };
      this.startWanted();
    });
  }

  cancel(): void {
    this.wanted = null;
    if (this.busySince === null) return;
    const replaceWorker = (): void => {
      this.endWorker();
      this.startWanted();
    };
    this.ending ??= setTimeout(replaceWorker, this.busySince + this.grace - performance.now());
  }

  close(): void {
    this.wanted = null;
    this.endWorker();
  }

  private startWanted(): void {
    const order = this.wanted;
    if (order === null || this.isBusy) return;
    this.busySince = performance.now();
    this.worker ??= newWorker();
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.finish(order, data);
    this.worker.onerror = () => {
      this.endWorker();
      this.finish(order, {
        error:
          "The page cannot search in the background. A content policy may forbid it: it needs worker-src blob:.",
      });
    };
    this.worker.postMessage({ module: Lane.module, job: order.job, values: order.values });
  }

  private finish(order: Order, reply: Reply): void {
    this.becomeIdle();
    if (order !== this.wanted) {
      this.startWanted();
      return;
    }
    this.wanted = null;
    if ("result" in reply) order.resolve(reply.result);
    else order.reject(new Error(reply.error));
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = null;
    this.becomeIdle();
  }

  private becomeIdle(): void {
    clearTimeout(this.ending);
    this.ending = undefined;
    this.busySince = null;
  }
}
