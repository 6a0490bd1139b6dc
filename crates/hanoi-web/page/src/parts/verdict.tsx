// One answer: its verdict, its text, and a replay up to its fault.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import { Session } from "../../generated/hanoi_web.js";
import { Lane } from "../lane";
import { Player } from "../player";
import type { Checked, Puzzle, Submission } from "../types";
import { Board } from "./board";
import { Listing } from "./listing";
import { Transport } from "./transport";

const lane = new Lane();

interface Props {
  answer: Submission;
  /** As JSON. */
  settings: string;
  /** Is told the puzzle that the answer was judged against. */
  onPuzzle: (puzzle: Puzzle) => void;
  /** The settings of this answer alone. */
  children: (checked: Checked) => JSX.Element;
}

export function Verdict({ answer, settings, onPuzzle, children }: Props): JSX.Element {
  const [shown, setShown] = useState<{ answer: Submission; settings: string; checked: Checked } | null>(null);
  const [failure, setFailure] = useState("");
  useEffect(() => {
    const check = async (): Promise<void> =>
      setShown({
        answer,
        settings,
        checked: JSON.parse(await lane.run("check", settings, JSON.stringify(answer))),
      });
    setFailure("");
    check().catch(setFailure);
    return () => lane.cancel();
  }, [answer, settings]);
  if (failure)
    return (
      <p class="refusal" role="status">
        <bdi>{answer.student}</bdi>: {failure}
      </p>
    );
  if (!shown) return <p class="outdated">Checking…</p>;
  const { checked } = shown;
  const source = [answer.student, checked.file, checked.puzzleNumber && `puzzle ${checked.puzzleNumber}`];
  if (checked.puzzle) onPuzzle(checked.puzzle);
  return (
    <>
      <div role="status" class="findings">
        {(shown.answer !== answer || shown.settings !== settings) && <p class="outdated">Checking…</p>}
        <h2>
          <span class={`verdict ${checked.verdict}`}>{checked.verdict}</span> {checked.headline}
        </h2>
        <p>{checked.remarks}</p>
      </div>
      <p class="quiet">
        <bdi>{source.filter(Boolean).join(", ")}</bdi>. {checked.reading}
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
