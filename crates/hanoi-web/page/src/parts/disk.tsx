// One disk. Its place changes at once, and its picture catches up.

import { Component, createRef, type JSX } from "preact";
import type { Geometry, Point } from "./geometry";

const PAINTS = 7;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

interface Props {
  size: number;
  at: Point;
  geometry: Geometry;
  glides: boolean;
  state: "resting" | "hinted" | "lifted" | "dragged";
}

interface Glide {
  animation: Animation;
  points: Point[];
}

/** Where the picture is during a glide. Asking the browser would make it work out every style. */
function shownAt({ animation, points }: Glide): Point | null {
  const progress = animation.effect?.getComputedTiming().progress ?? 1;
  const along = progress * (points.length - 1);
  const [from, to, part] = [points[Math.floor(along)], points[Math.floor(along) + 1], along % 1];
  return from && to ? { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part } : null;
}

/** To another peg, a disk goes up, across and down. */
function glide(disk: HTMLElement, from: Point, to: Point, geometry: Geometry): Glide {
  const sky = Math.min(geometry.lifted(0).y, from.y);
  const crosses = Math.abs(from.x - to.x) > geometry.cell / 2;
  const rise = from.y > sky ? [{ x: from.x, y: sky }] : [];
  const points = crosses ? [from, ...rise, { x: to.x, y: sky }, to] : [from, to];
  const transform = points.map(({ x, y }) => `translate(${x - to.x}px, ${y - to.y}px)`);
  const animation = disk.animate({ transform }, { duration: crosses ? 230 : 110, easing: "ease-out" });
  return { animation, points };
}

export class Disk extends Component<Props> {
  private element = createRef<HTMLDivElement>();
  private glide: Glide | null = null;

  /** Most disks stay where they are, and are not drawn again. */
  override shouldComponentUpdate({ at, geometry, state }: Props): boolean {
    const shown = this.props;
    return at.x !== shown.at.x || at.y !== shown.at.y || geometry !== shown.geometry || state !== shown.state;
  }

  override componentDidUpdate(before: Props): void {
    const { at, geometry, state, glides } = this.props;
    if (before.at.x === at.x && before.at.y === at.y) return;
    const from = (this.glide && shownAt(this.glide)) ?? before.at;
    this.glide?.animation.cancel();
    const jumps = !glides || stillness.matches || state === "dragged" || before.geometry !== geometry;
    this.glide = jumps ? null : glide(this.element.current as HTMLDivElement, from, at, geometry);
  }

  override render({ size, at, geometry, state }: Props): JSX.Element {
    const { thickness } = geometry;
    const [width, height] = [geometry.diskWidth(size), thickness - Math.min(2, thickness / 8)];
    const isThin = !geometry.hasRoomForNumbers;
    // A transform on every disk would give the browser a layer to sort for each, at every frame.
    const style = {
      left: `${at.x - width / 2}px`,
      top: `${at.y - height / 2}px`,
      width: `${width}px`,
      height: `${height}px`,
      fontSize: `${Math.min(Math.max(thickness * 0.62, 9), 34)}px`,
    };
    return (
      <div
        ref={this.element}
        class={`disk ${state} paint-${(size - 1) % PAINTS}${isThin ? " thin" : ""}`}
        style={style}
      >
        {!isThin && size}
      </div>
    );
  }
}
