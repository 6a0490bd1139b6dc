// One answer: its verdict, its text with the line at fault, and a replay up to there.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { Session } from "../../generated/hanoi_web.js";
import { Lane } from "../lane";
import { Player } from "../player";
import type { Checked } from "../types";
import { Board } from "./board";
import { Gradually, useSteps } from "./gradually";
import { Transport } from "./transport";
import { Scroller } from "./widgets";

export interface Answer {
  name: string;
  text: string;
}

const LINES_AROUND = 150;
const LISTING_STEPS = 10;
const LONGEST_LINE = 2000;
const lane = new Lane();

export function Verdict({ answer, marking }: { answer: Answer; marking: string }): JSX.Element {
  const [shown, setShown] = useState<{ answer: Answer; marking: string; checked: Checked } | null>(null);
  useEffect(() => {
    const check = async (): Promise<void> =>
      setShown({ answer, marking, checked: JSON.parse(await lane.run("check", marking, answer.text, true)) });
    // The list beside this says what is wrong with the settings.
    check().catch(() => setShown(null));
    return () => lane.cancel();
  }, [answer, marking]);
  if (!shown) return <div class="card blank" />;
  const { checked } = shown;
  const isOutdated = shown.answer.text !== answer.text || shown.marking !== marking;
  return (
    <div class="card result" aria-busy={isOutdated}>
      {isOutdated && <p class="outdated">Checking…</p>}
      <Gradually>
        <div role="status">
          <h2>
            <span class={`verdict ${checked.verdict}`}>{checked.verdict}</span>{" "}
            {checked.headline.replace(/^\w+: /, "")}
          </h2>
          <p>{checked.remarks}</p>
        </div>
        <p class="quiet">
          <bdi>{shown.answer.name}</bdi>. {checked.reading}
        </p>
        {checked.replay && checked.moves !== "0" && (
          <Replay key={checked.replay} replay={checked.replay} moves={checked.moves} />
        )}
        <Listing key={checked} text={shown.answer.text} checked={checked} />
      </Gradually>
    </div>
  );
}

function Replay({ replay, moves }: { replay: string; moves: string }): JSX.Element | null {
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
        <Board scene={player.screen} />
      </div>
      <Transport player={player} watching={player.screen.watching} />
    </div>
  );
}

function Listing({ text, checked: { faultLine, lines } }: { text: string; checked: Checked }): JSX.Element {
  const all = useMemo(() => text.trimEnd().split(/\r\n?|\n/), [text]);
  const list = useRef<HTMLOListElement>(null);
  const centre = faultLine ?? lines?.[0] ?? 1;
  const step = useSteps(LISTING_STEPS - 1);
  // The text grows outward from the line that is in view.
  const around = ((step + 1) * LINES_AROUND) / LISTING_STEPS;
  const first = Math.max(1, centre - around);
  const shown = all
    .slice(first - 1, first + 2 * around)
    .map((line, index) => ({ line, number: first + index }));
  const lastTop = useRef<number | null>(null);
  useLayoutEffect(() => {
    const scroller = list.current?.parentElement;
    const top = (list.current?.children[centre - first] as HTMLElement | undefined)?.offsetTop ?? 0;
    // Later steps only make up for the lines that they add above, since the reader may have scrolled.
    scroller?.scrollBy(0, top - (lastTop.current ?? scroller.clientHeight / 4));
    lastTop.current = top;
  }, [first, shown.length]);
  return (
    <Scroller label="The text" class="listing">
      <ol ref={list} start={first} translate={false}>
        {shown.map(({ line, number }) => {
          const short = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
          return (
            <li key={number} class={lines && number >= lines[0] && number <= lines[1] ? "answer" : undefined}>
              {number === faultLine ? <mark>{short}</mark> : short}
            </li>
          );
        })}
      </ol>
      {around === LINES_AROUND && shown.length < all.length && (
        <p class="quiet">{`${shown.length} of ${all.length} lines are shown.`}</p>
      )}
    </Scroller>
  );
}
