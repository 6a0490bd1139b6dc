import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { fieldsOf, type PuzzleFields, puzzleOf, wholeNumber } from "../engine";
import type { Game } from "../game";
import { Lane } from "../lane";
import { Sheets } from "../parts/sheets";
import { Button, Field, FrameNote, PuzzleForm } from "../parts/widgets";
import type { Worksheet } from "../types";

const MOST_PUZZLES = 200;
const TYPING_PAUSE = 150;
const lane = new Lane();

interface Order {
  moves: string;
  count: string;
  seed: string;
}

interface Sheet extends Worksheet {
  fields: PuzzleFields;
  order: Order;
}

async function draw(fields: PuzzleFields, order: Order): Promise<Worksheet> {
  const count = wholeNumber("number of puzzles", order.count);
  if (count < 1 || count > MOST_PUZZLES) throw `A worksheet has 1 to ${MOST_PUZZLES} puzzles.`;
  const seed = /^\d{1,20}$/.test(order.seed) ? BigInt(order.seed) : -1n;
  if (seed !== BigInt.asUintN(64, seed)) throw "The seed must be a whole number below 2^64.";
  const puzzle = JSON.stringify(puzzleOf({ ...fields, start: "" }));
  return JSON.parse(await lane.run("worksheet", puzzle, order.moves, count, seed));
}

export function Print({ game }: { game: Game }): JSX.Element | null {
  const isShown = game.tab === "print";
  const [fields, setFields] = useState<PuzzleFields>({ disks: "4", pegs: "3", rules: "standard" });
  const [order, setOrder] = useState<Order>({ moves: "5-35", count: "6", seed: "1" });
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const [trouble, setTrouble] = useState("");
  const linked = game.linkedPuzzles.print;
  useLayoutEffect(() => linked && setFields({ ...fieldsOf(linked), start: "" }), [linked]);
  useEffect(() => {
    if (!isShown || (sheet?.fields === fields && sheet.order === order)) return;
    const redraw = async (): Promise<void> => {
      setSheet(null);
      setTrouble("");
      setSheet({ ...(await draw(fields, order)), fields, order });
    };
    const timer = setTimeout(() => redraw().catch(setTrouble), TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      lane.cancel();
    };
  }, [isShown, fields, order]);
  if (!isShown) return null;

  game.deskPuzzle = sheet?.puzzles[0]?.puzzle;
  const field = (name: keyof Order, label: string): JSX.Element => (
    <Field
      label={label}
      isNumber={name !== "moves"}
      value={order[name]}
      onInput={(value) => setOrder({ ...order, [name]: value })}
    />
  );
  return (
    <section class="view desk" aria-label="Print">
      <div class="card form">
        <h2>Print a worksheet</h2>
        <p class="quiet">
          No two puzzles are alike. Moves is one number or a range, and a seed always gives the same sheet.
        </p>
        <PuzzleForm fields={fields} onInput={setFields} hasStart={false}>
          {field("moves", "Moves")}
          {field("count", "Puzzles")}
          {field("seed", "Seed")}
        </PuzzleForm>
        <div class="actions">{sheet && <Button label="Print" isPrimary onClick={() => print()} />}</div>
        <FrameNote />
        <p class="refusal" role="alert">
          {trouble}
        </p>
      </div>
      {sheet ? (
        <Sheets sheet={sheet} seed={sheet.order.seed} />
      ) : (
        <div class="card blank">
          <p class="quiet">{trouble ? "There is no such worksheet." : "Drawing the puzzles…"}</p>
        </div>
      )}
    </section>
  );
}
