// What Check judges answers against.

import { useRef } from "preact/hooks";
import { fieldsOf, puzzleOf } from "./engine";
import type { Game } from "./game";
import type { Assignment, Marking } from "./marking";
import { reasonOf } from "./reason";
import { useSheet } from "./sheet";
import type { Against, Puzzle } from "./types";

export interface Assigned {
  assignment: Assignment;
  /** What a link or Print asks for, if the class stays with something else. */
  other: Assignment | null;
  assign: (assignment: Assignment) => void;
  leaveSheet: () => void;
  /** Missing while the form has a mistake or a sheet is being drawn. */
  against?: Against;
  puzzles: Puzzle[];
  trouble?: string;
}

function usePuzzles(assignment: Assignment): Pick<Assigned, "against" | "puzzles" | "trouble"> {
  const { sheet, trouble } = useSheet("sheet" in assignment ? assignment.sheet : null);
  if ("sheet" in assignment) {
    const puzzles = sheet?.puzzles.map(({ puzzle }) => puzzle) ?? [];
    const isOneEach = assignment.sheet.isPagePerStudent || puzzles.length === 1;
    return { against: sheet && (isOneEach ? { oneEach: puzzles } : { sheet: puzzles }), puzzles, trouble };
  }
  try {
    const puzzle = puzzleOf(assignment.puzzle);
    return { against: assignment.isNamed ? { named: puzzle } : { inPlay: puzzle }, puzzles: [puzzle] };
  } catch (why) {
    return { puzzles: [], trouble: reasonOf(why) };
  }
}

export function useAssignment(game: Game, marking: Marking, hasPaste: boolean): Assigned {
  // The form follows the game in play only while there is nothing to regrade.
  const inPlay = useRef(game.screen.puzzle);
  if (!marking.hasClass && !hasPaste) inPlay.current = game.screen.puzzle;
  const { checked, marked } = game.desk;
  const single = { puzzle: checked ?? fieldsOf(inPlay.current), isNamed: checked !== null };
  const onDesk: Assignment = marked ? { sheet: marked } : single;
  const assignment = marking.decided.assignment ?? onDesk;
  const assign = (next: Assignment): void => {
    if (marking.hasClass) marking.decide({ assignment: next, isRightSheet: false });
    if ("sheet" in next) game.setDesk({ marked: next.sheet });
    else game.setDesk({ marked: null, checked: next.isNamed ? next.puzzle : null });
  };
  const differs = (marked || checked) && JSON.stringify(onDesk) !== JSON.stringify(assignment);
  const leaveSheet = (): void => assign(single);
  return { assignment, other: differs ? onDesk : null, assign, leaveSheet, ...usePuzzles(assignment) };
}
