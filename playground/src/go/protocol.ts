// What the page can ask of the Go side. Package bridge defines and explains each of these types.

export interface Work {
  name: string;
  text: string;
  dialect: string;
  format: string;
  optimise: boolean;
  width: number;
  height: number;
  seed: string;
  listing: string;
}

export interface Choice {
  name: string;
  summary: string;
  text: string;
}

export interface Catalogue {
  examples: Choice[];
  dialects: Choice[];
  formats: Choice[];
  defaultSize: number;
  maxSize: number;
  maxText: number;
}

export interface Span {
  from: number;
  to: number;
}

export interface Highlight extends Span {
  style: string;
}

export interface Edit extends Span {
  insert: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

interface Range {
  start: { line: number; column: number };
}

export interface Problem extends Span {
  severity: "error" | "warning";
  message: string;
  range: Range;
  notes?: { message: string; range?: Range }[];
  help?: string;
  fixes: Fix[];
}

export interface View {
  text: string;
  note: string;
  sourceLines?: number[];
}

export interface Analysis {
  isListing: boolean;
  problems: Problem[];
  hints: { at: number; text: string }[];
  verdict: string;
  view: View;
  size: [width: number, height: number];
}

export interface Comparison {
  outcome: "good" | "bad" | "unsure";
  summary: string;
  report: string;
}

export interface Place {
  address: number;
  listingLine: number;
  sourceLine: number;
}

export interface Frame {
  function?: string;
  slots: string[] | null;
  size: number;
  variables: { name: string; type: string; slot: number; value: string }[];
  declared: number;
}

export interface Machine {
  place: Place;
  effect: string;
  stack: string[];
  stackSize: number;
  frames: Frame[];
  frameCount: number;
  calls: { function: string; site: Place }[];
  callCount: number;
}

export interface Log {
  earlier: number;
  prints: string;
  warnings: string[];
}

export interface Snapshot {
  state: "playing" | "paused" | "halted" | "faulted";
  progress: string;
  canGoBack: boolean;
  seed: string;
  width: number;
  height: number;
  wait: number;
  catchingUp: boolean;
  fault?: string;
  note?: string;
  log?: Log;
  place?: Place | undefined;
  machine?: Machine | undefined;
}

export interface Speed {
  pace: number;
  instructions: number;
}

interface Cursor {
  work: Work;
  at: number;
  name: string;
}

/** What the language service can say of a place in a text. */
export interface Questions {
  hover: [request: Cursor, result: (Span & { code: string; text: string }) | null];
  completions: [
    request: Cursor,
    result: { from: number; options: Record<"label" | "type" | "detail" | "description", string>[] },
  ];
  signature: [request: Cursor, result: [before: string, argument: string, after: string] | null];
  definition: [request: Cursor, result: Span | null];
  references: [request: Cursor, result: Span[]];
  rename: [request: Cursor, result: Edit[]];
  format: [request: Cursor, result: Edit[]];
}

export interface Methods extends Questions {
  catalogue: [request: null, result: Catalogue];
  highlight: [request: { work: Work; from: number; to: number }, result: Highlight[]];
  analyse: [request: { work: Work; view: string }, result: Analysis];
  listing: [request: { work: Work; bare: boolean }, result: { note: string }];
  compare: [request: Work, result: Comparison];
  pack: [request: Work, result: string];
  unpack: [request: string, result: Work];
  load: [request: Work, result: Snapshot];
  play: [request: Speed, result: Snapshot];
  pause: [request: null, result: Snapshot];
  breakpoints: [request: number[], result: object];
  move: [request: { unit: string; back: boolean }, result: Snapshot];
  png: [request: null, result: { note: string }];
  gif: [request: { work: Work; speed: Speed }, result: { note: string }];
}

export type Bytes = Uint8Array<ArrayBuffer>;

/** A worker is first sent the compiled program, and then calls, which it answers in order. */
export type ToWorker = WebAssembly.Module | { method: keyof Methods; request: string };

export type FromWorker = { json: string; bytes: Bytes } | { refusal: string } | { crash: string };
