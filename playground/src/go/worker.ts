// Runs the Go program, and passes calls on to it.

import "go:wasm_exec";
import type { FromWorker, ToWorker } from "./protocol";

declare const Go: new () => {
  importObject: WebAssembly.Imports;
  exited?: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
};
declare const parlCall: (method: string, request: string) => FromWorker;

const go = new Go();

function answer(message: ToWorker): void {
  if (message instanceof WebAssembly.Module) {
    go.run(new WebAssembly.Instance(message, go.importObject)).catch(crash);
    return;
  }
  const reply = parlCall(message.method, message.request);
  if (go.exited) throw new Error("it ran out of memory, or met a bug of its own");
  postMessage(reply, { transfer: "bytes" in reply ? [reply.bytes.buffer] : [] });
}

function crash(error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  // Browsers word this differently, and give a worker far less stack than parlc has.
  const tooDeep = /call stack|recursion/i.test(cause);
  postMessage({
    crash: tooDeep ? "the program is nested too deeply for a browser, though not for parlc" : cause,
  } satisfies FromWorker);
}

onmessage = (event: MessageEvent<ToWorker>) => {
  try {
    answer(event.data);
  } catch (error) {
    crash(error);
  }
};
