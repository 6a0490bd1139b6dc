import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type PuzzleFields, puzzleOf, wholeNumber } from "../engine";
import { download } from "../files";
import { Lane } from "../lane";
import { printWhole, useSteps } from "../parts/gradually";
import { Button, Field, PuzzleForm } from "../parts/widgets";
import type { Worksheet } from "../types";

const MOST_PUZZLES = 200;
const PUZZLES_A_STEP = 2;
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
  const puzzle = JSON.stringify(puzzleOf(fields));
  return JSON.parse(await lane.run("worksheet", puzzle, wholeNumber("moves", order.moves), count, seed));
}

export function Print({ isShown }: { isShown: boolean }): JSX.Element | null {
  const [fields, setFields] = useState<PuzzleFields>({ disks: "4", pegs: "3", rules: "standard" });
  const [order, setOrder] = useState<Order>({ moves: "7", count: "6", seed: "1" });
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const [trouble, setTrouble] = useState("");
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
  const step = useSteps(isShown && sheet ? Math.ceil(sheet.puzzles.length / PUZZLES_A_STEP) : 0);
  if (!isShown) return null;

  const field = (name: keyof Order, label: string): JSX.Element => (
    <Field
      label={label}
      isNumber
      value={order[name]}
      onInput={(value) => setOrder({ ...order, [name]: value })}
    />
  );
  return (
    <section class="view desk" aria-label="Print">
      <div class="card form">
        <h2>Print a worksheet</h2>
        <p class="quiet">
          No two puzzles are alike, and each takes the same number of moves. A seed always gives the same
          sheet.
        </p>
        <PuzzleForm fields={fields} onInput={setFields} hasStart={false}>
          {field("moves", "Moves")}
          {field("count", "Puzzles")}
          {field("seed", "Seed")}
        </PuzzleForm>
        <div class="actions">{sheet && <Button label="Print" isPrimary onClick={printWhole} />}</div>
        <p class="refusal" role="alert">
          {trouble}
        </p>
      </div>
      {sheet ? (
        <Sheets sheet={{ ...sheet, puzzles: sheet.puzzles.slice(0, step * PUZZLES_A_STEP) }} />
      ) : (
        <div class="card blank">
          <p class="quiet">{trouble ? "There is no such worksheet." : "Drawing the puzzles…"}</p>
        </div>
      )}
    </section>
  );
}

function Sheets({ sheet }: { sheet: Sheet }): JSX.Element {
  const moves = sheet.order.moves === "1" ? "1 move" : `${Number(sheet.order.moves)} moves`;
  return (
    <div class="sheets">
      <article class="sheet">
        <header>
          <h2>Tower of Hanoi</h2>
          <span>Name: ______________________</span>
        </header>
        <p>{`${sheet.task} Each puzzle can be solved in ${moves}. Write each move like A→C.`}</p>
        {sheet.goal && (
          <p>
            The goal: <Picture svg={sheet.goal.svg} words={sheet.goal.words} />
          </p>
        )}
        <ol class="puzzles">
          {sheet.puzzles.map(({ start, svg, words }, index) => (
            <li key={start}>
              <Picture svg={svg} words={words} />
              <button
                type="button"
                aria-label={`Save puzzle ${index + 1} as SVG`}
                onClick={() => download(`hanoi-${start}.svg`, "image/svg+xml", svg)}
              >
                SVG
              </button>
              <div class="ruled" />
            </li>
          ))}
        </ol>
      </article>
      <article class="sheet key">
        <header>
          <h2>Answer key</h2>
          <span>Seed {sheet.order.seed}</span>
        </header>
        <p>Another list of {moves} may be just as right. The Check view marks any list.</p>
        <ol translate={false}>
          {sheet.puzzles.map(({ start, solution }) => (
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
function Picture({ svg, words }: { svg: string; words: string }): JSX.Element {
  return <span class="picture" role="img" aria-label={words} dangerouslySetInnerHTML={{ __html: svg }} />;
}
