// What a screen reader is told of a change on the board.

import { PEGS } from "./engine";
import type { Screen } from "./types";

export function describeChange(before: Screen, after: Screen): string {
  const moved = [...after.letters].flatMap((peg, index) => (peg === before.letters[index] ? [] : [index]));
  const [index] = moved;
  const made = `Moves: ${after.moves}.`;
  if (index === undefined || moved.length > 1 || after.id !== before.id) {
    return `${after.stacks.map((disks, peg) => `${PEGS[peg]}: ${disks.join(" ") || "empty"}.`).join(" ")} ${made}`;
  }
  const undone = BigInt(after.moves) < BigInt(before.moves) ? "Back: " : "";
  const disk = after.letters.length - index;
  return `${undone}Disk ${disk} from ${before.letters[index]} to ${after.letters[index]}. ${made}`;
}
