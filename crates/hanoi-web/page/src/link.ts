// A puzzle or a worksheet, a view and a step, in the part of the address after #.

import { Session } from "../generated/hanoi_web.js";
import { daily, fieldsOf, puzzleOf, shortened } from "./engine";
import { argumentsOf, type Order } from "./sheet";
import type { Lesson, Puzzle, Scramble } from "./types";

export const TABS = ["play", "learn", "check", "print"] as const;
export type Tab = (typeof TABS)[number];

const PUZZLE = ["disks", "pegs", "rules", "start", "goal"];
const LESSON = ["step", "calls", "from", "after", "ask"];
const SHEET = ["moves", "count", "seed"];
const OPTIONS = [...PUZZLE, ...LESSON, ...SHEET, "each", "scramble", "daily", "view"];
const CONFLICTS = {
  daily: [...PUZZLE, "scramble"],
  scramble: ["start"],
  seed: [...LESSON, "start", "scramble", "daily"],
};
/** With more disks, a lesson steps through moves alone at first. */
const MOST_DISKS_WITH_CALLS = 8;

export interface Link {
  tab: Tab;
  /** The puzzle to put in play. */
  puzzle: Puzzle | null;
  isDaily: boolean;
  scramble: Scramble;
  lesson: Lesson | null;
  order: Order | null;
}

function count(options: URLSearchParams, name: string): string | null {
  const text = options.get(name);
  if (text !== null && !/^\d{1,38}$/.test(text)) throw new Error(`Its ${name} must be a whole number.`);
  return text;
}

/** Throws if something in it is wrong. */
export function readLink(hash: string): Link {
  const options = new URLSearchParams(hash.slice(1));
  const hasAny = (names: string[]): boolean => names.some((name) => options.has(name));
  const unknown = [...options.keys()].find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) throw new Error(`There is no option "${unknown.slice(0, 40)}".`);
  for (const [name, others] of Object.entries(CONFLICTS)) {
    const other = others.find((other) => options.has(name) && options.has(other));
    if (other) throw new Error(`It cannot have both ${name} and ${other}.`);
  }
  const isSheet = hasAny([...SHEET, "each"]);
  const usualView = isSheet ? "print" : hasAny(LESSON) ? "learn" : "play";
  const tab = TABS.find((tab) => tab === (options.get("view") ?? usualView));
  if (!tab) throw new Error(`Its view must be ${TABS.join(" or ")}.`);
  const [isDaily, moves] = [options.has("daily"), count(options, "scramble")];
  const scramble = moves ? { moves } : "off";
  const link: Link = { tab, puzzle: null, isDaily, scramble, lesson: null, order: null };
  if (isSheet) return { ...link, order: readOrder(options, tab) };
  if (!hasAny([...PUZZLE, ...LESSON, "scramble", "daily"])) return link;
  const puzzle = isDaily ? daily() : puzzleOf(Object.fromEntries(options));
  // This throws if the puzzle is too large to play.
  Session.begin(JSON.stringify(puzzle), 0n).free();
  const lesson = readLesson(options, puzzle);
  return { ...link, puzzle, lesson: tab === "learn" ? lesson : null };
}

function readOrder(options: URLSearchParams, tab: Tab): Order {
  const [moves, count, seed] = SHEET.map((name) => options.get(name));
  if (!moves || !count || !seed) throw new Error("A worksheet needs moves, count and seed.");
  if (tab !== "print" && tab !== "check") throw new Error("A worksheet's view must be print or check.");
  const fields = fieldsOf(puzzleOf(Object.fromEntries(options)));
  const order = { fields, moves, count, seed, isPagePerStudent: options.has("each") };
  argumentsOf(order);
  return order;
}

function readLesson(options: URLSearchParams, puzzle: Puzzle): Lesson {
  const [from, after] = [options.get("from"), count(options, "after") ?? "0"];
  const origin = from ? { puzzle: puzzleOf({ ...fieldsOf(puzzle), start: from }), moves: after } : null;
  const step = count(options, "step") ?? origin?.moves ?? "0";
  if (origin && BigInt(step) < BigInt(after)) throw new Error("Its step must be at least its after.");
  if (!from && options.has("after")) throw new Error("Its after needs a from.");
  const asks = options.has("ask");
  if (options.get("calls") === "off") return { origin, step, calls: null, asks };
  const calls = count(options, "calls");
  return { origin, step, calls: calls ? Math.min(Number(calls), 2 ** 31) : lessonFor(puzzle).calls, asks };
}

/** The beginning of the solution from where the game is. */
export function lessonFor(puzzle: Puzzle): Lesson {
  return { origin: null, step: "0", calls: puzzle.disks <= MOST_DISKS_WITH_CALLS ? 0 : null, asks: false };
}

function address(options: URLSearchParams): string {
  return `${location.href.split("#")[0]}#${options}`;
}

function optionsOf({ disks, pegs, rules, start, goal }: Puzzle): URLSearchParams {
  const positions = { start: shortened(start), goal: shortened(goal) };
  return new URLSearchParams({ disks: String(disks), pegs: String(pegs), rules, ...positions });
}

export function linkTo(puzzle: Puzzle, tab: Tab, lesson: Lesson | null): string {
  const options = optionsOf(puzzle);
  if (tab !== "play") options.set("view", tab);
  if (tab === "learn" && lesson?.origin) {
    const { origin, step, calls, asks } = lesson;
    if (origin.puzzle.start !== puzzle.start || origin.moves !== "0")
      options.set("from", origin.puzzle.start);
    if (origin.moves !== "0") options.set("after", origin.moves);
    options.set("step", step);
    options.set("calls", String(calls ?? "off"));
    if (asks) options.set("ask", "1");
  }
  return address(options);
}

/** `puzzle` is any of the sheet's. */
export function linkToSheet(order: Order, puzzle: Puzzle, tab: Tab): string {
  const options = optionsOf(puzzle);
  options.delete("start");
  for (const name of ["moves", "count", "seed"] as const) options.set(name, order[name].trim());
  if (order.isPagePerStudent) options.set("each", "1");
  options.set("view", tab);
  return address(options);
}
