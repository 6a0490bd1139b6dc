// Tap and tap, or drag, with one pointer at a time.

import { useRef, useState } from "preact/hooks";
import { PEGS } from "../engine";
import type { Command, Peg } from "../types";
import type { Point } from "./geometry";

const DRAG_THRESHOLD = 3;

interface Press {
  pointer: number;
  peg: Peg;
  at: Point;
  isDrag: boolean;
  /** Whether the disk was already up, so that a mere tap puts it back. */
  wasHeld: boolean;
}

export interface Pointing {
  /** Where the held disk is being dragged. */
  drag: Point | null;
  onPointerDown: (event: PointerEvent) => void;
  onPointerMove: (event: PointerEvent) => void;
  onPointerUp: (event: PointerEvent) => void;
  onPointerCancel: (event: PointerEvent) => void;
  /** For a click from the keyboard or a screen reader. */
  onClick: (event: MouseEvent, peg: Peg) => void;
}

export function usePointing(
  pegs: number,
  heldFrom: () => Peg | undefined,
  apply: (command: Command) => void,
): Pointing {
  const press = useRef<Press | null>(null);
  const releasedAt = useRef(Number.NEGATIVE_INFINITY);
  const [drag, setDrag] = useState<Point | null>(null);

  // The board is measured each time, since the layout may have shifted.
  const locate = (event: PointerEvent): { at: Point; peg: Peg | undefined } => {
    const { left, top, width, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const at = { x: event.clientX - left, y: event.clientY - top };
    const isOver = at.x >= 0 && at.x < width && at.y >= 0 && at.y <= height;
    return { at, peg: isOver ? PEGS[Math.floor((at.x / width) * pegs)] : undefined };
  };
  const release = (event: PointerEvent): Press | null => {
    const ended = press.current;
    releasedAt.current = event.timeStamp;
    if (ended?.pointer !== event.pointerId) return null;
    press.current = null;
    setDrag(null);
    return ended;
  };

  return {
    drag,
    onPointerDown(event) {
      const { at, peg } = locate(event);
      if (!event.isPrimary || event.button !== 0 || !peg) return;
      const wasHeld = heldFrom() === peg;
      if (!wasHeld) apply({ touch: peg });
      press.current = heldFrom() ? { pointer: event.pointerId, peg, at, isDrag: false, wasHeld } : null;
      if (press.current && event.isTrusted)
        (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const held = press.current;
      if (held?.pointer !== event.pointerId) return;
      const { at } = locate(event);
      held.isDrag ||= Math.hypot(at.x - held.at.x, at.y - held.at.y) > DRAG_THRESHOLD;
      if (held.isDrag) setDrag(at);
    },
    onPointerUp(event) {
      const [ended, { peg }] = [release(event), locate(event)];
      // A disk that was just lifted stays up on its own peg, since a tap often slips a little.
      if (ended && (peg !== ended.peg || ended.wasHeld)) apply(peg ? { drop: peg } : "putBack");
    },
    onPointerCancel(event) {
      if (release(event)) apply("putBack");
    },
    onClick(event, peg) {
      const followsPointer = event.timeStamp - releasedAt.current < (event.detail === 0 ? 5 : 700);
      if (!followsPointer) apply({ touch: peg });
    },
  };
}
