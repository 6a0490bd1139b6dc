// The daily puzzle and the ladder.

import type { JSX } from "preact";
import { isSamePuzzle } from "../engine";
import type { Game } from "../game";
import type { Puzzle, Rung } from "../types";

const MARKS: Record<Rung["standing"], [string, string]> = {
  unsolved: ["", "not solved yet"],
  solved: ["✓", "solved"],
  fewest: ["★", "solved in the fewest moves"],
};

export function Ladder({ game }: { game: Game }): JSX.Element {
  const { ladder, bests } = game.progress;
  const todays = bests.find(({ puzzle }) => isSamePuzzle(puzzle, game.today));
  const begin = ({ disks, pegs, rules, start, goal }: Puzzle): void =>
    game.chooseOrResume({ disks, pegs, rules, start, goal });
  const solved = ladder.filter((rung) => rung.standing !== "unsolved").length;
  return (
    <>
      <button type="button" class="daily" onClick={() => game.chooseDaily()}>
        <b>Today's puzzle</b>
        <span>{todays ? `Solved: ${todays.best}` : "The same scramble for everyone"}</span>
      </button>
      <h2>
        Ladder <span class="quiet">{`${solved} of ${ladder.length}`}</span>
      </h2>
      <ol class="rows">
        {ladder.map((rung) => (
          <li key={rung.number}>
            <button
              type="button"
              aria-current={isSamePuzzle(rung, game.screen.puzzle) ? "true" : undefined}
              onClick={() => begin(rung)}
            >
              <span class={`badge ${rung.standing}`} aria-hidden="true">
                {MARKS[rung.standing][0] || rung.number}
              </span>
              <span class="grow">{rung.name}</span>
              <span class="quiet">{rung.fewest} moves</span>
              <span class="unseen">, {MARKS[rung.standing][1]}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
