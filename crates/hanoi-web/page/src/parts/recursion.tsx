// The recursive function with its current line, and the call stack.

import type { JSX } from "preact";
import type { Screen, Trace } from "../types";
import { Scroller } from "./widgets";

const BEATS: Record<Trace["beat"], string> = {
  start: "",
  called: "called",
  moved: "moves",
  returned: "goes on",
  nextMove: "next",
};

export function Code({ trace }: { trace: Trace }): JSX.Element {
  const values = trace.frames.at(-1)?.arguments ?? [];
  return (
    <Scroller label="The function" class="card code">
      <h2>The function</h2>
      <ol translate={false}>
        {trace.code.map((line, index) => (
          <li key={index} aria-current={index === trace.line ? "step" : undefined}>
            {line}
          </li>
        ))}
      </ol>
      <p class="arguments" translate={false}>
        {values.map(([name, value]) => (
          <span key={name}>
            {name} = <b>{value}</b>
          </span>
        ))}
      </p>
    </Scroller>
  );
}

/** The innermost call is on top, where it is always in view. */
export function Stack({ trace, hidden }: { trace: Trace; hidden: number }): JSX.Element {
  const frames = trace.frames.toReversed();
  const empty = trace.beat === "start" ? "No call yet. Step forward." : "Every call has returned.";
  return (
    <Scroller label="Call stack" class="card stack">
      <h2>Call stack</h2>
      {frames.length === 0 && <p class="quiet">{empty}</p>}
      <ol>
        {frames.map((frame, index) => (
          <li key={index} aria-current={index === 0 ? "step" : undefined}>
            <code translate={false}>{frame.call}</code>
            <span class="quiet">{index === 0 ? BEATS[trace.beat] : frame.subgoal}</span>
          </li>
        ))}
      </ol>
      {hidden > 0 && <p class="quiet">and {hidden} more below</p>}
    </Scroller>
  );
}

/** For moves that come from a search, and no recursion. */
export function MoveList({ screen }: { screen: Screen }): JSX.Element {
  const next = String(BigInt(screen.moves) + 1n);
  return (
    <Scroller label="Moves" class="card stack whole">
      <h2>Moves</h2>
      <p class="quiet">These were found by a search, so no recursion lies behind them.</p>
      <ol>
        {screen.nearby.map(({ number, step }) => (
          <li key={number} aria-current={number === next ? "step" : undefined}>
            <code translate={false}>
              {number}. {step.from} → {step.to}
            </code>
            <span class="quiet">disk {step.disk}</span>
          </li>
        ))}
      </ol>
    </Scroller>
  );
}
