// A worksheet and its key, as they are printed.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { shortened } from "../engine";
import { download } from "../files";
import { linkToSheet } from "../link";
import { type Order, sheetName } from "../sheet";
import type { Drawing, Exercise, Worksheet } from "../types";

/** How many moves a child writes on a line of half a page's width. */
const MOVES_A_LINE = 5;
const SPARE_MOVES = 3;
/** Puzzles side by side cannot break across pages, so each must fit under the heading. */
const MOST_MOVES_SIDE_BY_SIDE = 62;

function counted(moves: number): string {
  return moves === 1 ? "1 move" : `${moves} moves`;
}

/** `shown` is how many of the puzzles are laid out so far. The key comes with the last. */
export function Sheets({
  sheet,
  order,
  shown,
}: {
  sheet: Worksheet;
  order: Order;
  shown: number;
}): JSX.Element {
  const { puzzles } = sheet;
  const parts = order.isPagePerStudent ? puzzles.slice(0, shown).map((one) => [one]) : [puzzles];
  return (
    <div class="sheets">
      {/* A sheet may run over several pages, and each has to say which sheet it is of. */}
      <style>{`@page { @bottom-center { font: 9pt sans-serif; content: "Sheet: ${CSS.escape(sheetName(order))}"; } }`}</style>
      {parts.map((exercises, index) => (
        <Sheet
          key={index}
          name={sheetName(order)}
          sheet={sheet}
          exercises={exercises}
          first={index + 1}
          shown={shown}
        />
      ))}
      {shown === puzzles.length && <Key sheet={sheet} order={order} />}
    </div>
  );
}

function Sheet({
  name,
  sheet: { task, goal },
  exercises,
  first,
  shown,
}: {
  name: string;
  sheet: Worksheet;
  exercises: Exercise[];
  /** The number of its first puzzle. */
  first: number;
  shown: number;
}): JSX.Element {
  // A larger board would have numbers under 8 points if it shared its row.
  const isSmall = ({ puzzle: { pegs, disks }, solution }: Exercise): boolean =>
    pegs === 3 && disks <= 5 && solution.length <= MOST_MOVES_SIDE_BY_SIDE;
  const columns = exercises.length > 1 && exercises.every(isSmall) ? 2 : 1;
  const lines = (moves: number): number => Math.ceil((moves + SPARE_MOVES) / ((MOVES_A_LINE * 2) / columns));
  return (
    <article class={goal ? "sheet two-boards" : "sheet"}>
      <header>
        <h2>Tower of Hanoi</h2>
        <span>Name: ______________________</span>
      </header>
      <p class="sheet-name">Sheet: {name}</p>
      <p>
        {task} Write each move like A→B. If you type{" "}
        {exercises.length > 1
          ? "your answers, begin each with its number, like "
          : "an answer, begin it with "}
        "Puzzle {first}", and put each move on a line of its own, like A-&gt;B.
      </p>
      {goal && (
        <p>
          The goal: <Picture {...goal} />
        </p>
      )}
      <ol class={`puzzles columns-${columns}`}>
        {exercises.slice(0, shown).map((exercise, index) => (
          <Posed
            key={exercise.puzzle.start}
            exercise={exercise}
            number={first + index}
            lines={lines(exercise.solution.length)}
          />
        ))}
      </ol>
    </article>
  );
}

/** One puzzle, with lines for its answer. It is not drawn again as further puzzles come. */
function Posed({
  exercise,
  number,
  lines,
}: {
  exercise: Exercise;
  number: number;
  lines: number;
}): JSX.Element {
  const { puzzle, drawing, solution } = exercise;
  const save = (): void => download(`hanoi-${puzzle.start}.svg`, "image/svg+xml", drawing.svg);
  return useMemo(
    () => (
      <li>
        <div class="posed">
          <p>
            <b>Puzzle {number}.</b> It can be solved in {counted(solution.length)}.
          </p>
          <Picture {...drawing} />
        </div>
        <button type="button" aria-label={`Save puzzle ${number} as SVG`} onClick={save}>
          SVG
        </button>
        {Array.from({ length: lines }, (_, line) => (
          <div key={line} class="ruled" />
        ))}
      </li>
    ),
    [exercise, number, lines],
  );
}

function Key({ sheet: { puzzles }, order }: { sheet: Worksheet; order: Order }): JSX.Element {
  const { puzzle } = puzzles[0] as Exercise;
  const { disks, pegs, rules, goal } = puzzle;
  const link = linkToSheet(order, puzzle, "print");
  const board = `${disks} --pegs ${pegs} --rules ${rules} --goal ${shortened(goal)}`;
  const draw = `--moves ${order.moves.trim()} --count ${puzzles.length} --seed ${order.seed} --unique`;
  return (
    <article class="sheet key">
      <header>
        <h2>Answer key</h2>
      </header>
      <p class="sheet-name">Sheet: {sheetName(order)}</p>
      <p>
        Another list of the same length may be just as right. This link makes the sheet again, and marks the
        answers that you drop on it: <a href={link}>{link}</a>
      </p>
      <p>
        In a terminal, this gives the file for <code>hanoi verify --puzzles</code>:{" "}
        <code>{`hanoi scramble ${board} ${draw} --json`}</code>
      </p>
      <ol translate={false}>
        {puzzles.map(({ puzzle: { start }, solution }) => (
          <li key={start}>
            <b>{start}</b> {solution.join(", ")}
          </li>
        ))}
      </ol>
    </article>
  );
}

/** As an `img`, each picture would be a document of its own, which is far slower to open. The SVG holds no text of a user's. */
function Picture({ svg, words }: Drawing): JSX.Element {
  return <span class="picture" role="img" aria-label={words} dangerouslySetInnerHTML={{ __html: svg }} />;
}
