import type { JSX } from "preact";
import type { Game } from "../game";
import { Sheets } from "../parts/sheets";
import { Button, Field, FrameNote, PuzzleForm, Tick } from "../parts/widgets";
import { useShownCount } from "../pieces";
import { type Order, useSheet } from "../sheet";
import type { Exercise } from "../types";

const PUZZLES_AT_ONCE = 6;
const NO_PUZZLES: Exercise[] = [];

export function Print({ game }: { game: Game }): JSX.Element | null {
  const order = game.desk.printed;
  const { sheet, trouble } = useSheet(game.tab === "print" ? order : null);
  const puzzles = (game.tab === "print" && sheet?.puzzles) || NO_PUZZLES;
  const shown = useShownCount(puzzles, PUZZLES_AT_ONCE);
  if (game.tab !== "print") return null;

  game.deskPuzzle = sheet?.puzzles[0]?.puzzle;
  const change = (part: Partial<Order>): void => game.setDesk({ printed: { ...order, ...part } });
  const field = (name: "moves" | "count" | "seed", label: string): JSX.Element => (
    <Field
      label={label}
      isNumber={name !== "moves"}
      value={order[name]}
      onInput={(value) => change({ [name]: value })}
    />
  );
  return (
    <section class="view desk" aria-label="Print">
      <div class="card form">
        <h2>Print a worksheet</h2>
        <p class="quiet">
          No two puzzles are alike. Moves is one number or a range. The same fields always give the same
          sheet, and a change to any of them, even to the number of puzzles, draws all the puzzles anew. So
          print a few spare pages for latecomers.
        </p>
        <PuzzleForm fields={order.fields} onInput={(fields) => change({ fields })} hasStart={false}>
          {field("moves", "Moves")}
          {field("count", "Puzzles")}
          {field("seed", "Seed")}
        </PuzzleForm>
        <Tick
          label="A page for each student"
          isOn={order.isPagePerStudent}
          onInput={(isPagePerStudent) => change({ isPagePerStudent })}
        />
        {sheet && shown === puzzles.length && (
          <div class="actions">
            <Button label="Print" isPrimary onClick={() => print()} />
            <Button label="Mark answers to this sheet" onClick={() => game.markSheet()} />
          </div>
        )}
        <FrameNote />
        <p class="refusal" role="alert">
          {trouble}
        </p>
      </div>
      {sheet ? (
        <Sheets sheet={sheet} order={order} shown={shown} />
      ) : (
        <div class="card blank">
          <p class="quiet">{trouble ? "There is no such worksheet." : "Drawing the puzzles…"}</p>
        </div>
      )}
    </section>
  );
}
