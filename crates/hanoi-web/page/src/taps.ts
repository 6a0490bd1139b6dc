// A double tap must not press what its first tap put under the finger.

/** In milliseconds and in pixels. */
const LONGEST_PAUSE = 500;
const FARTHEST = 24;

interface Tap {
  time: number;
  x: number;
  y: number;
  button: Element | null;
}

function buttonOf(target: EventTarget | null): Element | null {
  return target instanceof Element ? target.closest("button, label") : null;
}

export function guardDoubleTaps(): void {
  let first: Tap | null = null;
  let isIgnored = false;
  const isSecondTap = ({ timeStamp, clientX, clientY }: MouseEvent): boolean =>
    first?.button != null &&
    timeStamp - first.time < LONGEST_PAUSE &&
    Math.hypot(clientX - first.x, clientY - first.y) < FARTHEST &&
    buttonOf(document.elementFromPoint(first.x, first.y)) !== first.button;
  const stopIfIgnored = (event: Event): void => {
    if (!isIgnored) return;
    event.stopPropagation();
    event.preventDefault();
  };
  const press = (event: PointerEvent): void => {
    isIgnored = isSecondTap(event);
    stopIfIgnored(event);
  };
  const click = (event: MouseEvent): void => {
    // A key makes a click too.
    if (event.detail === 0) return;
    stopIfIgnored(event);
    const button = isIgnored ? null : buttonOf(event.target);
    first = { time: event.timeStamp, x: event.clientX, y: event.clientY, button };
    isIgnored = false;
  };
  addEventListener("pointerdown", press, true);
  addEventListener("click", click, true);
}
