// Runs the WebAssembly into which Go has translated a program. The code's one import is a pause, in which it
// waits for a promise. Everything else that it has to say, Go reads from its memory.

/** Called once the code is compiled, and then at each pause. It is given the cause if the code cannot go on. */
type Done = (...failure: [] | [string]) => void;

/** JavaScript Promise Integration, which lets WebAssembly wait. Older browsers lack it. */
interface Waiting {
  Suspending: new (wait: () => Promise<void>) => WebAssembly.ImportValue;
  promising: (exported: unknown) => () => Promise<void>;
}

const { Suspending, promising } = WebAssembly as Partial<Waiting>;

/** This is undefined in a browser that cannot pause machine code. */
export const compile =
  Suspending &&
  promising &&
  ((binary: BufferSource, done: Done) => new MachineCode(binary, done, { Suspending, promising }));

class MachineCode {
  private memory: WebAssembly.Memory | undefined;
  private goOn: (() => void) | undefined;

  constructor(binary: BufferSource, done: Done, { Suspending, promising }: Waiting) {
    const fail = (error: unknown) => done(String(error));
    const pause = new Suspending(
      () =>
        new Promise((resolve) => {
          this.goOn = resolve;
          queueMicrotask(done); // Go must not run on the program's stack, of which little may be left
        }),
    );
    WebAssembly.instantiate(binary, { host: { pause } }).then(({ instance: { exports } }) => {
      this.memory = exports.memory as WebAssembly.Memory;
      this.goOn = () => void promising(exports.main)().catch(fail);
      done();
    }, fail);
  }

  resume(): void {
    const { goOn } = this;
    if (goOn) queueMicrotask(goOn); // nor the program on Go's
  }

  view(offset: number, size: number): Uint8Array | undefined {
    return this.memory && new Uint8Array(this.memory.buffer, offset, size);
  }
}
