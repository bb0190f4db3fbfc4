import { XzReadableStream } from "xz-decompress";
import type { Bytes, FromWorker, Methods, ToWorker } from "./protocol";

/** Changes with every build, so that no cache mixes the files of two. */
declare const BUILD: string;

/** The worker has died, and with it whatever it held. */
export class Crash extends Error {}

/** Fetches the Go program. The build compresses it, because not every host would, and gzip would leave it too large. */
export async function loadProgram(): Promise<WebAssembly.Module> {
  const response = await fetch(`parl.wasm.bin?${BUILD}`);
  if (!response.ok || !response.body) throw new Error(`parl.wasm.bin could not be fetched (status ${response.status})`);
  return WebAssembly.compile(await new Response(new XzReadableStream(response.body)).arrayBuffer());
}

export interface Reply<Result> {
  result: Result;
  bytes: Bytes;
}

/** A worker that runs the Go program. After a crash, the next call starts a new one. */
export class Bridge {
  private worker: Worker | undefined;
  private waiting: ((answer: FromWorker) => void)[] = [];

  constructor(
    readonly program: WebAssembly.Module,
    private readonly role: string,
  ) {}

  async call<M extends keyof Methods>(method: M, request: Methods[M][0]): Promise<Reply<Methods[M][1]>> {
    this.start().postMessage({ method, request: JSON.stringify(request) } satisfies ToWorker);
    const answer = await new Promise<FromWorker>((resolve) => this.waiting.push(resolve));
    if ("crash" in answer)
      throw new Crash(`the ${this.role} stopped (${answer.crash}) and has been reset; your program is safe`);
    if ("refusal" in answer) throw new Error(answer.refusal);
    return { result: JSON.parse(answer.json) as Methods[M][1], bytes: answer.bytes };
  }

  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(`worker.js?${BUILD}`, { name: this.role });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("crash" in data) this.close(data.crash);
      else this.waiting.shift()?.(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.close(event.message || "its worker could not start");
    };
    worker.postMessage(this.program satisfies ToWorker);
    return (this.worker = worker);
  }

  /** Ends the worker, which is the only way to get its memory back. */
  close(cause = "closed"): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.splice(0)) resolve({ crash: cause });
  }
}

/** Returns a trigger for a task. However often it is pulled meanwhile, the task runs just once more. */
export function coalesced(task: () => Promise<void>, onError: (error: unknown) => void): () => void {
  let running = false;
  let wanted = false;
  const drain = async () => {
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(onError);
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
