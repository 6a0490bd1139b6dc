// A worksheet and its key, as they are printed.

import type { JSX } from "preact";
import { shortened } from "../engine";
import { download } from "../files";
import type { Drawing, Puzzle, Worksheet } from "../types";

/** How many moves a child writes on a line of half a page's width. */
const MOVES_A_LINE = 5;
const SPARE_MOVES = 3;

function counted(moves: number): string {
  return moves === 1 ? "1 move" : `${moves} moves`;
}

export function Sheets({ sheet, seed }: { sheet: Worksheet; seed: string }): JSX.Element {
  const { pegs, disks, rules, goal } = (sheet.puzzles[0] as { puzzle: Puzzle }).puzzle;
  // A larger board would have numbers under 8 points if it shared its row.
  const columns = pegs === 3 && disks <= 5 ? 2 : 1;
  const lines = (moves: number): number => Math.ceil((moves + SPARE_MOVES) / ((MOVES_A_LINE * 2) / columns));
  return (
    <div class="sheets">
      <article class="sheet">
        <header>
          <h2>Tower of Hanoi</h2>
          <span>Name: ______________________</span>
        </header>
        <p>{sheet.task} Write each move like A→B.</p>
        {sheet.goal && (
          <p>
            The goal: <Picture {...sheet.goal} />
          </p>
        )}
        <ol class={`puzzles columns-${columns}`}>
          {sheet.puzzles.map(({ puzzle: { start }, drawing, solution }, index) => (
            <li key={start}>
              <p>
                <b>{index + 1}.</b> It can be solved in {counted(solution.length)}.
              </p>
              <Picture {...drawing} />
              <button
                type="button"
                aria-label={`Save puzzle ${index + 1} as SVG`}
                onClick={() => download(`hanoi-${start}.svg`, "image/svg+xml", drawing.svg)}
              >
                SVG
              </button>
              {Array.from({ length: lines(solution.length) }, (_, line) => (
                <div key={line} class="ruled" />
              ))}
            </li>
          ))}
        </ol>
      </article>
      <article class="sheet key">
        <header>
          <h2>Answer key</h2>
          <span>Seed {seed}</span>
        </header>
        <p>
          Another list of the same length may be just as right. To check one, open Check, set Disks to {disks}
          , Pegs to {pegs}, Rules to {rules === "standard" ? "Any peg" : rules} and Goal to {shortened(goal)},
          and type the puzzle's bold letters into Start. In a terminal, put them at the end of{" "}
          <code>{`hanoi verify FILE --pegs ${pegs} --rules ${rules} --goal ${shortened(goal)} --start`}</code>
          .
        </p>
        <ol translate={false}>
          {sheet.puzzles.map(({ puzzle: { start }, solution }) => (
            <li key={start}>
              <b>{start}</b> {solution.join(", ")}
            </li>
          ))}
        </ol>
      </article>
    </div>
  );
}

/** As an `img`, each picture would be a document of its own, which is far slower to open. The SVG holds no text of a user's. */
function Picture({ svg, words }: Drawing): JSX.Element {
  return <span class="picture" role="img" aria-label={words} dangerouslySetInnerHTML={{ __html: svg }} />;
}
