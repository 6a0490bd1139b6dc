// The JSON that the engine sends and takes. Counts are strings, since they can pass 2^53.

export type Peg = string;
export type Count = string;
/** Each peg's disks, bottom to top. */
export type Stacks = number[][];
export type Tab = "play" | "learn" | "check" | "print";

export interface Puzzle {
  disks: number;
  pegs: number;
  rules: string;
  start: string;
  goal: string;
}

export type Scramble = "off" | "anywhere" | { moves: Count };

export type Playback =
  | "toggle"
  | "pause"
  | "forward"
  | "back"
  | "faster"
  | "slower"
  | "takeOver"
  | "stop"
  | { jump: Count }
  | { stepThroughCalls: boolean };

export type Command =
  | "acknowledge"
  | "putBack"
  | "undo"
  | "redo"
  | "restart"
  | "nextRung"
  | "hint"
  | "review"
  | "backToFirstSlip"
  | "dismiss"
  | { pass: { secs: number; nanos: number } }
  | { lift: Peg }
  | { drop: Peg }
  | { touch: Peg }
  | { begin: [Puzzle, Scramble] }
  | { explore: Puzzle }
  | { learn: Lesson }
  | { playback: Playback };

/** A place in a solution. */
export interface Lesson {
  /** Where it begins, and after how many moves. Null is where the game is. */
  origin: { puzzle: Puzzle; moves: Count } | null;
  step: Count;
  calls: number | null;
}

export interface Frame {
  subgoal: string;
  call: string;
  arguments: [string, string][];
  variables: [string, string][];
}

export interface Trace {
  frames: Frame[];
  beat: "start" | "called" | "moved" | "returned" | "nextMove";
  code: string[];
  meanings: [string, string][];
  line: number | null;
}

export interface Watching {
  first: Count;
  last: Count;
  isPlaying: boolean;
  stepsThroughCalls: boolean;
  trace: Trace | null;
  lesson: Lesson;
}

export interface Review {
  summary: string;
  patterns: string[];
  slips: string[];
  more: number;
}

export interface Screen {
  id: string;
  puzzle: Puzzle;
  scramble: Scramble;
  stacks: Stacks;
  letters: string;
  goal: Stacks;
  goalPeg: Peg | null;
  held: { disk: number; from: Peg } | null;
  targets: Peg[];
  hinted: number | null;
  message: { text: string; tone: "plain" | "refusal" | "win"; followUp: string | null };
  moves: Count;
  fewest: { moves: Count; proven: boolean } | null;
  time: string;
  best: string | null;
  isHelped: boolean;
  isSolved: boolean;
  isScrambling: boolean;
  nextRung: string | null;
  review: Review | null;
  watching: Watching | null;
  speed: string | null;
  /** The outer calls that the trace leaves out. */
  hiddenFrames: number;
  /** The moves around this one, if there is no trace. */
  nearby: { number: Count; step: { disk: number; from: Peg; to: Peg } }[];
}

export interface Rung extends Puzzle {
  number: number;
  name: string;
  fewest: number;
  standing: "unsolved" | "solved" | "fewest";
}

export interface Progress {
  ladder: Rung[];
  bests: { puzzle: Puzzle; name: string; best: string }[];
}

export interface Survey {
  /** JSON for the engine. */
  bests: string;
  unfinished: { name: string; puzzle: Puzzle; title: string; holdsBest: boolean }[];
  /** The names of the finished games that hold no best. */
  spent: string[];
}

/** Positions are a letter for each disk, largest first. */
export interface PositionMap {
  positions: string[];
  /** These hold indexes of `positions`. */
  links: number[][];
  shortest: number[];
  played: number[];
}

export interface Marking {
  puzzle: Puzzle;
  isNamed: boolean;
  labels: string;
  names: string[];
  template: string;
  strict: boolean;
}

export interface Row {
  verdict: string;
  isSolved: boolean;
  moves: Count;
  csv: string;
}

export type Role = "skipped" | "read" | "played" | "wasted" | "fault";

export interface ListedText {
  lines: { number: number; role: Role; spans: { role: Role; text: string }[] }[];
  total: number;
}

export interface Checked {
  verdict: string;
  moves: Count;
  headline: string;
  remarks: string;
  reading: string;
  puzzle: Puzzle | null;
  names: string[] | null;
  listing: ListedText;
  replay: string | null;
}

export interface Drawing {
  svg: string;
  words: string;
}

export interface Worksheet {
  task: string;
  goal: Drawing | null;
  puzzles: { puzzle: Puzzle; drawing: Drawing; solution: string[] }[];
}

export const PEGS: Peg[] = [..."ABCDEFGHI"];
