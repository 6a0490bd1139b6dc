// A worksheet: what is asked for, and the drawing of its puzzles.

import { useEffect, useMemo, useState } from "preact/hooks";
import { type PuzzleFields, puzzleOf, wholeNumber } from "./engine";
import { Lane } from "./lane";
import { reasonOf } from "./reason";
import type { Worksheet } from "./types";

const MOST_PUZZLES = 200;
const TYPING_PAUSE = 150;

/** All that decides a sheet. */
export interface Order {
  fields: PuzzleFields;
  moves: string;
  count: string;
  seed: string;
  isPagePerStudent: boolean;
}

/** Neither is there while the puzzles are being drawn. */
export interface Drawn {
  sheet?: Worksheet;
  trouble?: string;
}

/** All that decides which puzzles a sheet has, in words. */
export function sheetName({ fields: { disks, pegs, rules, goal }, moves, count, seed }: Order): string {
  const parts = [
    `${count} ${count === "1" ? "puzzle" : "puzzles"}`,
    `seed ${seed}`,
    `${disks} disks`,
    pegs && pegs !== "3" && `${pegs} pegs`,
    rules && rules !== "standard" && `${rules} rules`,
    goal && `goal ${goal}`,
    `${moves.trim()} moves`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** What the engine draws a sheet from. Throws if the order has a mistake. */
export function argumentsOf(order: Order): [puzzle: string, moves: string, count: number, seed: bigint] {
  const count = wholeNumber("number of puzzles", order.count);
  if (count < 1 || count > MOST_PUZZLES) throw new Error(`A worksheet has 1 to ${MOST_PUZZLES} puzzles.`);
  const seed = /^\d{1,20}$/.test(order.seed) ? BigInt(order.seed) : -1n;
  if (seed !== BigInt.asUintN(64, seed)) throw new Error("The seed must be a whole number below 2^64.");
  return [JSON.stringify(puzzleOf({ ...order.fields, start: "" })), order.moves, count, seed];
}

export function useSheet(order: Order | null): Drawn {
  const lane = useMemo(() => new Lane(), []);
  const [last, setLast] = useState<Drawn & { asked?: string }>({});
  const asked = JSON.stringify([order?.fields, order?.moves, order?.count, order?.seed]);
  useEffect(() => {
    if (!order || last.asked === asked) return;
    const draw = async (): Promise<void> =>
      setLast({ asked, sheet: JSON.parse(await lane.run("worksheet", ...argumentsOf(order))) });
    const timer = setTimeout(
      () => draw().catch((why) => setLast({ asked, trouble: reasonOf(why) })),
      TYPING_PAUSE,
    );
    return () => {
      clearTimeout(timer);
      lane.cancel();
    };
  }, [asked]);
  return last.asked === asked ? last : {};
}
