// A puzzle, a view and a step, in the part of the address after #.

import { daily, puzzleOf, shortened } from "./engine";
import type { Count, Lesson, Puzzle, Scramble, Tab } from "./types";

export const TABS: Tab[] = ["play", "learn", "check", "print"];
const FIELDS = ["disks", "pegs", "rules", "start", "goal"] as const;
const OTHERS = ["scramble", "daily", "view", "step", "calls", "from", "after"];
/** With more disks, a lesson steps through moves alone at first. */
const MOST_DISKS_WITH_CALLS = 8;
const CONFLICTS = { daily: [...FIELDS, "scramble"], scramble: ["start"] };

/** What a link says of a place in the solution. */
export interface LessonLink {
  step: Count | null;
  calls: Count | "off" | null;
  from: string | null;
  after: Count | null;
}

export interface Link {
  puzzle: Puzzle | null;
  isDaily: boolean;
  scramble: Scramble;
  tab: Tab;
  lesson: LessonLink;
}

function count(options: URLSearchParams, name: string): Count | null {
  const text = options.get(name);
  if (text !== null && !/^\d{1,38}$/.test(text)) throw `Its ${name} must be a whole number.`;
  return text;
}

/** Throws a sentence if something in it is wrong. */
export function readLink(hash: string): Link {
  const options = new URLSearchParams(hash.slice(1));
  const unknown = [...options.keys()].find((name) => ![...FIELDS, ...OTHERS].includes(name));
  if (unknown !== undefined) throw `There is no option "${unknown.slice(0, 40)}".`;
  const [step, moves] = [count(options, "step"), count(options, "scramble")];
  const tab = TABS.find((tab) => tab === (options.get("view") ?? (step === null ? "play" : "learn")));
  if (!tab) throw `Its view must be ${TABS.join(" or ")}.`;
  for (const [name, others] of Object.entries(CONFLICTS)) {
    const other = others.find((other) => options.has(name) && options.has(other));
    if (other) throw `It cannot have both ${name} and ${other}.`;
  }
  const hasPuzzle = moves !== null || FIELDS.some((name) => options.has(name));
  const named = hasPuzzle ? puzzleOf(Object.fromEntries(options)) : null;
  const isDaily = options.has("daily");
  const calls = options.get("calls") === "off" ? "off" : count(options, "calls");
  const from =
    options.get("from") &&
    puzzleOf({ ...Object.fromEntries(options), start: options.get("from") ?? "" }).start;
  const lesson = { step, calls, from, after: count(options, "after") };
  return { puzzle: isDaily ? daily() : named, isDaily, scramble: moves ? { moves } : "off", tab, lesson };
}

export function lessonFor(puzzle: Puzzle, link: LessonLink | null): Lesson {
  const calls = link?.calls ?? (puzzle.disks <= MOST_DISKS_WITH_CALLS ? "0" : "off");
  return {
    origin: link?.from ? { puzzle: { ...puzzle, start: link.from }, moves: link.after ?? "0" } : null,
    step: link?.step ?? "0",
    calls: calls === "off" ? null : Math.min(Number(calls), 2 ** 31),
  };
}

export function linkTo(puzzle: Puzzle, tab: Tab, lesson?: Lesson): string {
  const options = new URLSearchParams({
    disks: String(puzzle.disks),
    pegs: String(puzzle.pegs),
    rules: puzzle.rules,
    start: shortened(puzzle.start),
    goal: shortened(puzzle.goal),
  });
  if (tab !== "play") options.set("view", tab);
  if (tab === "learn" && lesson?.origin) {
    const { origin, step, calls } = lesson;
    if (origin.puzzle.start !== puzzle.start || origin.moves !== "0")
      options.set("from", origin.puzzle.start);
    if (origin.moves !== "0") options.set("after", origin.moves);
    options.set("step", step);
    options.set("calls", String(calls ?? "off"));
  }
  return `${location.href.split("#")[0]}#${options}`;
}
