// A puzzle, a view and a step, in the part of the address after #.

import { daily, puzzleOf } from "./engine";
import type { Count, Puzzle, Scramble, Screen, Tab } from "./types";

export const TABS: Tab[] = ["play", "learn", "check", "print"];
const FIELDS = ["disks", "pegs", "rules", "start", "goal"] as const;
const OTHERS = ["scramble", "daily", "view", "step"];
const CONFLICTS = { daily: [...FIELDS, "scramble"], scramble: ["start"] };

export interface Link {
  puzzle: Puzzle | null;
  scramble: Scramble;
  tab: Tab;
  step: Count | null;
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
  return { puzzle: options.has("daily") ? daily() : named, scramble: moves ? { moves } : "off", tab, step };
}

export function linkTo({ puzzle, watching, moves, letters }: Screen, tab: Tab): string {
  const short = (position: string): string => (new Set(position).size === 1 ? position.charAt(0) : position);
  // Moves that the player made are not in the link, so it starts where they led.
  const isFromStart = !watching || watching.first === "0";
  const options = new URLSearchParams({
    disks: String(puzzle.disks),
    pegs: String(puzzle.pegs),
    rules: puzzle.rules,
    start: short(isFromStart ? puzzle.start : letters),
    goal: short(puzzle.goal),
  });
  if (tab !== "play") options.set("view", tab);
  if (watching && isFromStart) options.set("step", moves);
  return `${location.href.split("#")[0]}#${options}`;
}
