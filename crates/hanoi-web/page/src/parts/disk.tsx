// One disk. Its place changes at once, and its picture catches up.

import { Component, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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

function moved({ x, y }: Point): string {
  return `translate(${x}px, ${y}px)`;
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

/** Most disks stay where they are, and are not drawn again. */
export class Disk extends Component<Props> {
  override shouldComponentUpdate({ at, geometry, state }: Props): boolean {
    const shown = this.props;
    return at.x !== shown.at.x || at.y !== shown.at.y || geometry !== shown.geometry || state !== shown.state;
  }

  override render(): JSX.Element {
    return <Picture {...this.props} />;
  }
}

function Picture({ size, at, geometry, state, glides }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const glide = useRef<Glide | null>(null);
  const last = useRef({ at, geometry });
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { at, geometry };
    const disk = element.current;
    if (!disk || (before.at.x === at.x && before.at.y === at.y)) return;
    if (!glides || stillness.matches || state === "dragged" || before.geometry !== geometry) {
      glide.current?.animation.cancel();
      return;
    }
    const from = (glide.current && shownAt(glide.current)) ?? before.at;
    glide.current?.animation.cancel();
    const sky = Math.min(geometry.lifted(0).y, from.y);
    const crosses = Math.abs(from.x - at.x) > geometry.cell / 2;
    const path = crosses ? [from, { x: from.x, y: sky }, { x: at.x, y: sky }, at] : [from, at];
    const points = path.filter((point, index) => index !== 1 || !crosses || point.y !== from.y);
    const animation = disk.animate(
      { transform: points.map(moved) },
      { duration: crosses ? 230 : 110, easing: "ease-out" },
    );
    glide.current = { animation, points };
  });
  const [width, height] = [geometry.diskWidth(size), geometry.thickness];
  return (
    <div ref={element} class={`disk ${state}`} style={{ transform: moved(at) }}>
      <div
        class={`paint-${(size - 1) % PAINTS}`}
        style={{
          width: `${width}px`,
          height: `${height - Math.min(2, height / 8)}px`,
          fontSize: `${Math.min(height * 0.62, 34)}px`,
        }}
      >
        {height >= 11 && size}
      </div>
    </div>
  );
}
