// One tap does one thing. Neither its end nor a second tap may press what it put under the finger.

/** In milliseconds: between the taps of a double tap, and between a release and its click. */
const LONGEST_PAUSE = 500;
const LATEST_CLICK = 700;
/** In pixels: between the taps of a double tap, and by which a finger may miss a control. */
const FARTHEST = 24;
const NEAR_MISS = 12;

interface Press {
  x: number;
  y: number;
  control: Element | null;
  /** What its click may land on. Null stands for any place that is no control. */
  allowed: (Element | null)[];
  releasedAt: number | null;
}

function controlOf(target: EventTarget | null): Element | null {
  if (!(target instanceof Element)) return null;
  const control = target.closest("button, label, a, input, select, textarea, summary");
  return control instanceof HTMLLabelElement ? (control.control ?? control) : control;
}

function controlAt(x: number, y: number): Element | null {
  return controlOf(document.elementFromPoint(x, y));
}

/** A phone gives the click of a near miss to a control beside the finger. */
function controlsNear(x: number, y: number): (Element | null)[] {
  const offsets = [-NEAR_MISS, 0, NEAR_MISS];
  return offsets.flatMap((across) => offsets.map((down) => controlAt(x + across, y + down)));
}

function pressOf({ target, clientX: x, clientY: y }: PointerEvent): Press {
  const control = controlOf(target);
  const allowed = control ? [control] : [null, ...controlsNear(x, y)];
  return { x, y, control, allowed, releasedAt: null };
}

/** Whether this is the second tap of a double tap, whose first put something else under the finger. */
function isSecondTap(event: PointerEvent, { x, y, control, releasedAt }: Press): boolean {
  if (control === null || releasedAt === null) return false;
  const isSoon = event.timeStamp - releasedAt < LONGEST_PAUSE;
  const isNear = Math.hypot(event.clientX - x, event.clientY - y) < FARTHEST;
  return isSoon && isNear && controlAt(x, y) !== control;
}

/** Whether a click, or the mousedown that a touch makes before it, lands where its press did not. */
function hasMissed(event: MouseEvent, { allowed, releasedAt }: Press): boolean {
  // A screen reader clicks without a press, so an old press says nothing of this click.
  if (releasedAt !== null && event.timeStamp - releasedAt > LATEST_CLICK) return false;
  return !allowed.includes(controlOf(event.target));
}

function stop(event: Event): void {
  event.stopPropagation();
  event.preventDefault();
}

export function guardTaps(): void {
  /** The press whose click has not come yet. */
  let press: Press | null = null;
  let lastTap: Press | null = null;
  const begin = (event: PointerEvent): void => {
    press = pressOf(event);
    if (lastTap && isSecondTap(event, lastTap)) {
      press = { ...press, control: null, allowed: [] };
      stop(event);
    }
  };
  const release = (event: PointerEvent): void => {
    if (press) press.releasedAt = event.timeStamp;
  };
  const cancel = (): void => {
    press = null;
  };
  const stopIfMissed = (event: MouseEvent): void => {
    if (press && hasMissed(event, press)) stop(event);
  };
  const click = (event: MouseEvent): void => {
    // A key makes a click too.
    if (event.detail === 0 || press === null) return;
    stopIfMissed(event);
    lastTap = press;
    press = null;
  };
  addEventListener("pointerdown", begin, true);
  addEventListener("pointerup", release, true);
  addEventListener("pointercancel", cancel, true);
  // This is what opens a menu of choices, or the keyboard for a field.
  addEventListener("mousedown", stopIfMissed, true);
  addEventListener("click", click, true);
}
