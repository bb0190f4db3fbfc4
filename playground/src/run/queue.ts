/** A command's time at the machine. It is over once another command waits. */
export class Turn {
  isOver = false;
  private wake: (() => void) | undefined;

  /** Waits for some milliseconds, or until the turn is over. */
  sleep(duration: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (this.isOver) resolve();
      else setTimeout(resolve, duration);
    });
  }

  end(): void {
    this.isOver = true;
    this.wake?.();
  }
}

/** Carries out commands one at a time, in the order in which they were given. */
export class Queue {
  /** The number of commands that have not begun. */
  length = 0;
  private lastTurn: Turn | undefined;
  private done: Promise<unknown> = Promise.resolve();

  constructor(private readonly onError: (error: unknown) => void) {}

  add(command: (turn: Turn) => unknown): void {
    const turn = new Turn();
    this.lastTurn?.end();
    this.lastTurn = turn;
    this.length++;
    this.done = this.done
      .then(() => {
        this.length--;
        return command(turn);
      })
      .catch(this.onError);
  }
}
