// The recursive function with its current line, and the call stack.

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Screen, Trace } from "../types";
import { Scroller } from "./widgets";

/** Scrolls a list's own box, and never the page around a frame, as `scrollIntoView` would. */
function useCurrentInView(current: unknown): RefObject<HTMLOListElement | null> {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const box = list.current?.parentElement;
    const line = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (!box || !line) return;
    const bringIntoView = (): void => {
      const lowest = line.offsetTop + 1.5 * line.offsetHeight - box.clientHeight;
      const highest = line.offsetTop - line.offsetHeight / 2;
      box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), highest);
    };
    bringIntoView();
    // A box that is hidden cannot scroll, so this is done again when it opens.
    const observer = new ResizeObserver(bringIntoView);
    observer.observe(box);
    return () => observer.disconnect();
  }, [current]);
  return list;
}

/** `askedLine` makes the call that the student is being asked about. */
export function Code({ trace, askedLine }: { trace: Trace; askedLine?: number }): JSX.Element {
  const frame = trace.frames.at(-1);
  const lit = askedLine ?? trace.line;
  const isJustCalled = trace.beat === "called" && askedLine === undefined;
  const lines = useCurrentInView(lit);
  return (
    <Scroller label="The function" class="card code">
      <h2>The function</h2>
      <ol ref={lines} translate={false}>
        {trace.code.map((line, index) => (
          <li key={index} aria-current={index === lit ? "step" : undefined}>
            {line}
          </li>
        ))}
      </ol>
      <p class="arguments" translate={false}>
        {frame?.arguments.map(({ name, value, passedAs }) => (
          <span key={name} class={isJustCalled && passedAs && passedAs !== name ? "renamed" : undefined}>
            <span>
              {name} = <b>{value}</b>
            </span>
            {isJustCalled && passedAs && (
              <span class="quiet">{passedAs === name ? "as before" : `old ${passedAs}`}</span>
            )}
          </span>
        ))}
        {frame?.variables.map(([name, value]) => (
          <span key={name}>
            <span>
              {name} = <b>{value}</b>
            </span>
          </span>
        ))}
      </p>
      {trace.meanings.map(([name, meaning]) => (
        <p key={name} class="quiet meaning">
          <code translate={false}>{name}</code>: {meaning}.
        </p>
      ))}
    </Scroller>
  );
}

/** The innermost call is on top, where it is always in view. */
export function Stack({ trace, hidden }: { trace: Trace; hidden: number }): JSX.Element {
  const frames = trace.frames.toReversed();
  const empty =
    trace.beat === "start"
      ? "The call stack is empty. Step forward to make the first call."
      : "Every call has returned.";
  return (
    <Scroller label="Call stack" class="card stack">
      <h2>Call stack</h2>
      {frames.length === 0 && <p class="quiet">{empty}</p>}
      <ol>
        {frames.map((frame, index) => (
          <li key={index} aria-current={index === 0 ? "step" : undefined}>
            <code translate={false}>{frame.call}</code>
            <span class="quiet">{frame.purpose}</span>
          </li>
        ))}
      </ol>
      {hidden > 0 && <p class="quiet">and {hidden} more below</p>}
    </Scroller>
  );
}

/** For moves that no function beside them would explain. */
export function MoveList({ screen }: { screen: Screen }): JSX.Element {
  const next = String(BigInt(screen.moves) + 1n);
  const moves = useCurrentInView(next);
  return (
    <Scroller label="Moves" class="card stack whole">
      <h2>Moves</h2>
      <p class="quiet">
        {screen.nearby.length === 0
          ? "This position is the goal, so the puzzle is solved."
          : "No short recursive function makes these moves, so they are listed."}
      </p>
      <ol ref={moves}>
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
