// One answer: its verdict, its text, and a replay up to its fault.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import { Session } from "../../generated/hanoi_web.js";
import { held } from "../delivery";
import { Lane } from "../lane";
import { Player } from "../player";
import { reasonOf } from "../reason";
import type { Checked, Puzzle } from "../types";
import { Board } from "./board";
import { Listing } from "./listing";
import { Transport } from "./transport";

const lane = new Lane();

interface Props {
  /** Missing for text that was pasted. */
  student: string | undefined;
  /** The work and the choices for it, as JSON. */
  answer: string;
  /** As JSON. */
  settings: string;
  /** Is told the puzzle that the answer was judged against. */
  onPuzzle: (puzzle: Puzzle) => void;
  /** The settings of this answer alone. */
  children: (checked: Checked) => JSX.Element;
}

export function Verdict({
  student = "Pasted text",
  answer,
  settings,
  onPuzzle,
  children,
}: Props): JSX.Element {
  const [shown, setShown] = useState<{ answer: string; settings: string; checked: Checked } | null>(null);
  const [failure, setFailure] = useState("");
  /** Which puzzle of a whole sheet is shown. At first it is the first that is not solved. */
  const [part, setPart] = useState<number>();
  useEffect(() => {
    const check = async (): Promise<void> =>
      setShown({
        answer,
        settings,
        checked: JSON.parse(await lane.run("check", settings, answer, held(), part)),
      });
    setFailure("");
    check().catch((why) => setFailure(reasonOf(why)));
    return () => lane.cancel();
  }, [answer, settings, part]);
  if (failure)
    return (
      <p class="refusal" role="status">
        <bdi>{student}</bdi>: {failure}
      </p>
    );
  if (!shown) return <p class="outdated">Checking…</p>;
  const { checked } = shown;
  const file = checked.file === student.toLowerCase() ? null : checked.file;
  const source = [file, checked.puzzleNumber && `puzzle ${checked.puzzleNumber}`].filter(Boolean).join(", ");
  if (checked.puzzle) onPuzzle(checked.puzzle);
  return (
    <>
      <h3>
        <bdi>{student}</bdi>
      </h3>
      {checked.parts.length > 0 && (
        <div class="parts">
          {checked.parts.map(([number, verdict]) => (
            <button
              key={number}
              type="button"
              class={`verdict ${verdict}`}
              aria-pressed={number === checked.puzzleNumber}
              onClick={() => setPart(number)}
            >
              {number}: {verdict}
            </button>
          ))}
        </div>
      )}
      <div role="status" class="findings">
        {(shown.answer !== answer || shown.settings !== settings) && <p class="outdated">Checking…</p>}
        <h2>
          <span class={`verdict ${checked.verdict}`}>{checked.verdict}</span> {checked.headline}
        </h2>
        <p>{checked.remarks}</p>
      </div>
      <p class="quiet">
        {source && <bdi>{source}. </bdi>}
        {checked.reading}
      </p>
      {children(checked)}
      {checked.replay && checked.moves !== "0" && (
        <Replay key={checked.replay} replay={checked.replay} checked={checked} />
      )}
      {checked.listing.total > 0 && <Listing listing={checked.listing} />}
    </>
  );
}

function Replay({
  replay,
  checked: { moves, names },
}: {
  replay: string;
  checked: Checked;
}): JSX.Element | null {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const player = useMemo(() => {
    try {
      return new Player(Session.replay(replay), () => redraw());
    } catch {
      // The puzzle is too large to play.
      return null;
    }
  }, [replay]);
  useLayoutEffect(() => {
    player?.setInView(true);
    player?.steer({ jump: moves });
    return () => player?.close();
  }, [player, moves]);
  if (!player?.screen.watching) return null;
  return (
    <div class="replay">
      <p class="counter">
        After move <b>{player.screen.moves}</b> of {moves}
      </p>
      <div class="scene">
        <Board scene={player.screen} names={names} />
      </div>
      <Transport player={player} watching={player.screen.watching} />
    </div>
  );
}
