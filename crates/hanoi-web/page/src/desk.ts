// What the forms of Check and Print say.

import { fieldsOf, type PuzzleFields } from "./engine";
import type { Link } from "./link";
import type { Order } from "./sheet";
import type { Puzzle } from "./types";

export interface Desk {
  /** The puzzle in Check, or null while that is the one in play. */
  checked: PuzzleFields | null;
  /** The sheet whose puzzles Check uses in its place. */
  marked: Order | null;
  printed: Order;
}

export const FIRST_DESK: Desk = {
  checked: null,
  marked: null,
  printed: {
    fields: { disks: "4", pegs: "3", rules: "standard" },
    moves: "5-35",
    count: "6",
    seed: "1",
    isPagePerStudent: false,
  },
};

/** What a link changes, given the puzzle that it has put in play. */
export function deskAfter({ tab, puzzle, order }: Link, inPlay: Puzzle, desk: Desk): Partial<Desk> {
  if (order) return tab === "check" ? { marked: order, printed: order } : { printed: order };
  if (puzzle && tab === "check") return { checked: fieldsOf(inPlay), marked: null };
  if (puzzle && tab === "print")
    return { printed: { ...desk.printed, fields: { ...fieldsOf(inPlay), start: "" } } };
  return {};
}
