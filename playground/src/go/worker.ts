// Runs the Go program, and passes calls on to it.

import "go:wasm_exec";
import { compile } from "./machineCode";
import type { FromWorker, ToWorker } from "./protocol";

declare const Go: new () => {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
};
declare const parlCall: (method: string, request: string, reply: (answer: FromWorker) => void) => void;

Object.assign(globalThis, { parlCompile: compile });

async function answer(message: ToWorker): Promise<void> {
  if (message instanceof WebAssembly.Module) {
    const go = new Go();
    const running = go.run(await WebAssembly.instantiate(message, go.importObject));
    running.then(() => crash("it ran out of memory, or met a bug of its own"), crash);
    return;
  }
  const reply = await new Promise<FromWorker>((resolve) => parlCall(message.method, message.request, resolve));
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

// A call may wait for machine code, and the next must not overtake it.
let answered = Promise.resolve();
onmessage = ({ data }: MessageEvent<ToWorker>) => {
  answered = answered.then(() => answer(data)).catch(crash);
};
