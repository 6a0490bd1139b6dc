// One disk. Its place changes at once, and its picture catches up.

import { Component, createRef, type JSX } from "preact";
import type { Geometry, Point } from "./geometry";

const PAINTS = 7;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export interface DiskProps {
  size: number;
  at: Point;
  geometry: Geometry;
  /** How it goes to a new place. Disks that leap together keep their tower's shape. */
  motion: "jump" | "glide" | "leap";
  state: "resting" | "hinted" | "lifted" | "dragged" | "ignored" | "imagined";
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
  if (Math.abs(from.x - to.x) <= geometry.cell / 2) return along(disk, [from, to], 110);
  const rise = from.y > sky ? [{ x: from.x, y: sky }] : [];
  return along(disk, [from, ...rise, { x: to.x, y: sky }, to], 230);
}

function leap(disk: HTMLElement, from: Point, to: Point, geometry: Geometry): Glide {
  const y = Math.min(from.y, to.y) - 1.5 * geometry.thickness;
  return along(disk, [from, { x: from.x, y }, { x: to.x, y }, to], 600);
}

function along(disk: HTMLElement, points: Point[], duration: number): Glide {
  const end = points.at(-1) as Point;
  const transform = points.map(({ x, y }) => `translate(${x - end.x}px, ${y - end.y}px)`);
  return { animation: disk.animate({ transform }, { duration, easing: "ease-out" }), points };
}

export class Disk extends Component<DiskProps> {
  private element = createRef<HTMLDivElement>();
  private glide: Glide | null = null;

  /** Most disks stay where they are, and are not drawn again. */
  override shouldComponentUpdate({ at, geometry, state }: DiskProps): boolean {
    const shown = this.props;
    return at.x !== shown.at.x || at.y !== shown.at.y || geometry !== shown.geometry || state !== shown.state;
  }

  override componentDidUpdate(before: DiskProps): void {
    const { at, geometry, state, motion } = this.props;
    if (before.at.x === at.x && before.at.y === at.y) return;
    const from = (this.glide && shownAt(this.glide)) ?? before.at;
    this.glide?.animation.cancel();
    const jumps =
      motion === "jump" || stillness.matches || state === "dragged" || before.geometry !== geometry;
    const travel = motion === "leap" ? leap : glide;
    this.glide = jumps ? null : travel(this.element.current as HTMLDivElement, from, at, geometry);
  }

  override render({ size, at, geometry, state }: DiskProps): JSX.Element {
    const { thickness } = geometry;
    const [width, height] = [geometry.diskWidth(size), thickness - Math.min(2, thickness / 8)];
    const isThin = !geometry.hasRoomForNumbers;
    // A transform on every disk would give the browser a layer to sort for each, at every frame.
    const style = {
      left: `${at.x - width / 2}px`,
      top: `${at.y - height / 2}px`,
      width: `${width}px`,
      height: `${height}px`,
      fontSize: `${Math.min(Math.max(thickness * 0.62, 12), 34)}px`,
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
