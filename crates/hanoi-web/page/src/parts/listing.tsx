// An answer's text, with what was played, what was skipped, and the moves at fault.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useShownCount } from "../pieces";
import type { ListedText, Role } from "../types";
import { Scroller } from "./widgets";

const LINES_AT_ONCE = 50;
const MARKS: Partial<Record<Role, string>> = { wasted: "first wasted move", fault: "at fault" };
const TAGS: Record<Role, string> = {
  skipped: "skipped",
  read: "read",
  played: "played",
  wasted: "wasted",
  fault: "fault",
};

export function Listing({ listing: { lines, total } }: { listing: ListedText }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const shown = useShownCount(lines, LINES_AT_ONCE);
  const isWhole = shown === lines.length;
  useLayoutEffect(() => {
    const scroller = list.current?.parentElement;
    const first = list.current?.querySelector("mark") ?? list.current?.querySelector("li.played");
    if (!scroller || !first || !isWhole) return;
    const below = first.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    scroller.scrollBy(0, below - scroller.clientHeight / 4);
  }, [lines, isWhole]);
  return (
    <Scroller label="The text" class="listing">
      <ol ref={list} translate={false}>
        {lines.slice(0, shown).map(({ number, role, spans }) => (
          <li key={number} value={number} class={role}>
            {spans.length > 0 && <span class="tag">{TAGS[role]}</span>}
            {spans.map(({ role, text }, index) =>
              role in MARKS ? (
                <mark key={index} class={role} title={MARKS[role]}>
                  {text}
                </mark>
              ) : (
                <span key={index} class={role}>
                  {text}
                </span>
              ),
            )}
          </li>
        ))}
      </ol>
      {isWhole && lines.length < total && (
        <p class="quiet">{`${lines.length} of ${total} lines are shown.`}</p>
      )}
    </Scroller>
  );
}
