// The slider over the moves that are being watched.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Player } from "../player";
import type { Watching } from "../types";

const NOTCHES = 1000n;
/** How far a finger goes sideways, in pixels, before it is sliding and not scrolling. */
const SLIDE = 8;

/** A finger that is down, and has not yet shown which it means. */
interface Touch {
  x: number;
  y: number;
  value?: string;
}

export function Slider({ player, watching }: { player: Player; watching: Watching }): JSX.Element {
  const { moves } = player.screen;
  const [first, last] = [BigInt(watching.first), BigInt(watching.last)];
  const length = last - first;
  const notches = length < NOTCHES ? length : NOTCHES;
  const notch = length === 0n ? 0n : ((BigInt(moves) - first) * notches + length / 2n) / length;
  const undecided = useRef<Touch | null>(null);
  const slide = (value: string): void =>
    player.steer({ jump: String(first + (BigInt(value) * length) / notches) });
  const decide = (): void => {
    const value = undecided.current?.value;
    undecided.current = null;
    if (value !== undefined) slide(value);
  };
  return (
    <input
      type="range"
      class="slider"
      aria-label="Move"
      aria-valuetext={`${moves} of ${watching.last}`}
      min={0}
      max={Number(notches)}
      value={Number(notch)}
      onPointerDown={({ pointerType, x, y }) => {
        undecided.current = pointerType === "touch" ? { x, y } : null;
      }}
      onPointerMove={({ x, y }) => {
        const from = undecided.current;
        if (from && Math.abs(x - from.x) > Math.max(SLIDE, Math.abs(y - from.y))) decide();
      }}
      onPointerUp={decide}
      onKeyDown={() => {
        undecided.current = null;
      }}
      onInput={({ currentTarget: input }) => {
        if (undecided.current === null) return slide(input.value);
        undecided.current.value = input.value;
        input.value = String(notch);
      }}
    />
  );
}
