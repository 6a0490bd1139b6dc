// The pegs and their disks. Each peg is a button as tall as the board.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { PEGS } from "../engine";
import type { Command, Disks, Peg, PegRole, Screen } from "../types";
import { Disk, type DiskProps } from "./disk";
import { Geometry } from "./geometry";
import { usePointing } from "./pointing";

type Scene = Pick<Screen, "stacks"> &
  Partial<Pick<Screen, "goalPeg" | "held" | "targets" | "hinted" | "moves">>;

/** What a lesson points out. */
export interface Emphasis {
  /** Those of the current call, which ignores the rest. */
  disks: Disks | null;
  roles: PegRole[];
  /** Whether they have just moved as one tower. */
  hasLeapt: boolean;
  /** A peg that the student gave in error. As a target, it shows where the disks would be. */
  mistake?: { peg: Peg; isTarget: boolean };
}

interface Props {
  scene: Scene;
  emphasis?: Emphasis;
  /** Without this or `onPick`, the board is only a picture. */
  hands?: { heldFrom: () => Peg | undefined; apply: (command: Command) => void };
  /** In place of `hands`: is told of a peg that is clicked. */
  onPick?: (peg: Peg) => void;
  /** A small picture leaves no room for a lifted disk. */
  isSmall?: boolean;
  /** What the pegs are called, if not by their letters. */
  names?: string[] | null;
}

function describe(peg: Peg, name: string, disks: number[], { goalPeg, held, targets }: Scene): string {
  const stack = disks.length === 0 ? "empty" : `${disks.length === 1 ? "disk" : "disks"} ${disks.join(", ")}`;
  const notes = [
    disks.length > 1 && "bottom to top",
    held?.from === peg && `disk ${held.disk} is lifted`,
    targets?.includes(peg) && (held ? `disk ${held.disk} may go here` : "the hint leads here"),
    goalPeg === peg && "the goal",
  ];
  return [`Peg ${name}: ${stack}`, ...notes.filter(Boolean)].join("; ");
}

function stateAtRest(size: number, { hinted }: Scene, emphasis?: Emphasis): DiskProps["state"] {
  const disks = emphasis?.disks;
  if (disks && (size < disks.smallest || size > disks.largest)) return "ignored";
  return hinted === size ? "hinted" : "resting";
}

/** Where a wrong target would put the call's disks. */
function Imagined({
  stacks,
  emphasis: { disks, mistake },
  geometry,
}: {
  stacks: Scene["stacks"];
  emphasis: Emphasis;
  geometry: Geometry;
}): JSX.Element | null {
  if (!disks || !mistake?.isTarget) return null;
  const peg = PEGS.indexOf(mistake.peg);
  const under = stacks[peg]?.filter((size) => size > disks.largest).length ?? 0;
  const sizes = Array.from({ length: disks.largest }, (_, level) => disks.largest - level);
  return (
    <>
      {sizes.map((size, level) => (
        <Disk
          key={size}
          size={size}
          at={geometry.resting(peg, under + level)}
          geometry={geometry}
          state="imagined"
          motion="jump"
        />
      ))}
    </>
  );
}

/** A picture of the goal, unless that is a tower. */
export function Goal({ screen }: { screen: Screen }): JSX.Element | null {
  return screen.goalPeg === null ? (
    <figure class="wanted">
      <figcaption>Goal</figcaption>
      <Board scene={{ stacks: screen.goal }} isSmall />
    </figure>
  ) : null;
}

export function Board({ scene, emphasis, hands, onPick, isSmall = false, names }: Props): JSX.Element {
  const { stacks, held } = scene;
  const element = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  const count = stacks.flat().length;
  useLayoutEffect(() => {
    const board = element.current as HTMLDivElement;
    const measure = (): void => setSize([board.clientWidth, board.clientHeight]);
    // It reports each size, the first too, in the frame that is about to paint it.
    const observer = new ResizeObserver(measure);
    observer.observe(board);
    return () => observer.disconnect();
  }, []);
  const geometry = useMemo(
    () => new Geometry(width, height, count, stacks.length, isSmall),
    [width, height, count, stacks.length],
  );
  const { drag, onClick, ...pointer } = usePointing(
    stacks.length,
    hands?.heldFrom ?? (() => undefined),
    hands?.apply ?? (() => {}),
  );
  // Only a single move is worth a glide: after a jump, many disks would cross each other.
  const made = BigInt(scene.moves ?? "0");
  const lastMade = useRef(made);
  const glides = made - lastMade.current <= 1n && lastMade.current - made <= 1n;
  lastMade.current = made;
  const leap = emphasis?.hasLeapt ? "leap" : "jump";
  const motion = glides ? "glide" : leap;

  const placed = stacks.flatMap((disks, peg) => disks.map((size, level) => ({ size, peg, level })));
  const disks = placed
    .sort((one, other) => other.size - one.size)
    .map(({ size, peg, level }) => {
      const isHeld = held?.disk === size;
      const at = isHeld ? (drag ?? geometry.lifted(peg)) : geometry.resting(peg, level);
      const state = isHeld ? (drag ? "dragged" : "lifted") : stateAtRest(size, scene, emphasis);
      return <Disk key={size} size={size} at={at} geometry={geometry} state={state} motion={motion} />;
    });
  const pegs = stacks.map((stack, index) => {
    const peg = PEGS[index] as Peg;
    const name = `peg${scene.targets?.includes(peg) ? " target" : ""}${scene.goalPeg === peg ? " goal" : ""}`;
    const isMistaken = emphasis?.mistake?.peg === peg;
    const role = isMistaken ? { name: "✕", was: null } : emphasis?.roles.find((role) => role.peg === peg);
    const inside = (
      <>
        <span class="rod" />
        {hands && stack.length > 0 && (
          <span
            class="grip"
            style={{
              top:
                held?.from === peg ? 0 : `${geometry.resting(index, stack.length).y - geometry.thickness}px`,
            }}
          />
        )}
        {isSmall && !geometry.hasRoomForNumbers && <span class="numbers">{stack.join(" ")}</span>}
        {role ? (
          <span class={`role ${isMistaken ? "mistaken" : role.name}`} translate={false}>
            <b>
              {peg} {role.name}
            </b>
            {role.was && <span class="quiet">was {role.was}</span>}
          </span>
        ) : (
          <span class="name" translate={false}>
            {names?.[index] ?? peg}
          </span>
        )}
      </>
    );
    const label =
      describe(peg, names?.[index] ?? peg, stack, scene) + (role && !isMistaken ? `; ${role.name}` : "");
    return hands || onPick ? (
      <button
        key={peg}
        type="button"
        class={name}
        aria-label={label}
        onClick={(event) => (onPick ? onPick(peg) : onClick(event, peg))}
      >
        {inside}
      </button>
    ) : (
      <div key={peg} class={name} role="img" aria-label={label}>
        {inside}
      </div>
    );
  });
  const style = {
    opacity: width > 0 ? undefined : 0,
    "--floor": `${geometry.floor}px`,
    "--top": `${geometry.top}px`,
    "--rod": `${Math.min(14, Math.max(3, geometry.cell / 26))}px`,
  };
  return (
    <div
      ref={element}
      class={geometry.cell < 84 ? "board narrow" : "board"}
      style={style}
      {...(hands && pointer)}
    >
      {pegs}
      <div class="disks" aria-hidden="true">
        {width > 0 && disks}
        {width > 0 && emphasis && <Imagined stacks={stacks} emphasis={emphasis} geometry={geometry} />}
      </div>
    </div>
  );
}
