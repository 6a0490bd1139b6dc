// All the positions on three pegs, drawn as a Sierpinski triangle.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { PEGS } from "../engine";
import type { Player } from "../player";
import type { PositionMap } from "../types";
import type { Point } from "./geometry";

const CORNERS: Point[] = [
  { x: 0, y: 86.6 },
  { x: 50, y: 0 },
  { x: 100, y: 86.6 },
];

interface Place extends Point {
  letters: string;
}

/** The largest disk picks a third of the triangle, in which the other two pegs trade corners. */
function place(letters: string): Place {
  let corners = [0, 1, 2];
  const point = { x: 0, y: 0 };
  let weight = 2 ** (letters.length - 1) / (2 ** letters.length - 1);
  for (const letter of letters) {
    const own = corners[PEGS.indexOf(letter)] as number;
    const corner = CORNERS[own] as Point;
    point.x += corner.x * weight;
    point.y += corner.y * weight;
    corners = corners.map((other) => (other === own ? own : 3 - own - other));
    weight /= 2;
  }
  return { letters, x: Math.round(point.x * 100) / 100, y: Math.round(point.y * 100) / 100 };
}

interface Drawn {
  places: Place[];
  all: string;
  shortest: string;
  played: string;
}

function draw({ positions, links, shortest, played }: PositionMap): Drawn {
  const places = positions.map(place);
  const spelt = places.map(({ x, y }) => `${x} ${y}`);
  const line = (indexes: number[]): string => `M${indexes.map((index) => spelt[index]).join("L")}`;
  const all = links.map((ends, from) => ends.map((to) => `M${spelt[from]}L${spelt[to]}`).join(""));
  return { places, all: all.join(""), shortest: line(shortest), played: line(played) };
}

export function PositionsMap({ player }: { player: Player }): JSX.Element | null {
  const { id, puzzle, letters } = player.screen;
  // The map changes only with the game.
  const drawn = useMemo(() => {
    const json = player.session.map();
    return json ? draw(JSON.parse(json)) : null;
  }, [id]);
  if (!drawn) return null;

  const go = (event: MouseEvent): void => {
    const matrix = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const click = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    const away = ({ x, y }: Point): number => Math.hypot(x - click.x, y - click.y);
    const nearest = drawn.places.reduce((best, next) => (away(next) < away(best) ? next : best));
    player.apply({ explore: { ...puzzle, start: nearest.letters } });
  };
  const here = place(letters);
  return (
    <section class="map" aria-label="Map of all positions">
      <h2>Every position</h2>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: New puzzle takes any position as text */}
      <svg
        viewBox="-8 -9 116 101"
        role="img"
        aria-label={`${drawn.places.length} positions. The board is at ${letters}.`}
        onClick={go}
        style={{ "--stroke": Math.min(2.2, 22 / 2 ** puzzle.disks + 0.5) }}
      >
        <path class="all" d={drawn.all} />
        <path class="shortest" d={drawn.shortest} />
        <path class="played" d={drawn.played} />
        <circle cx={here.x} cy={here.y} r={2.4} />
        {CORNERS.map(({ x, y }, index) => (
          <text key={x} x={x + (x - 50) * 0.1} y={y ? y + 3 : -4}>
            {PEGS[index]}
          </text>
        ))}
      </svg>
      <p class="legend">
        <span class="shortest">Shortest</span> <span class="played">Your path</span>{" "}
        <span class="quiet">Click to go there</span>
      </p>
    </section>
  );
}
