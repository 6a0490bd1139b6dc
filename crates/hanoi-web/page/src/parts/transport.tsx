// The controls of playback.

import type { JSX } from "preact";
import type { Player } from "../player";
import type { Watching } from "../types";
import { Button } from "./widgets";

const NOTCHES = 1000n;

export function Transport({ player, watching }: { player: Player; watching: Watching }): JSX.Element {
  const { moves } = player.screen;
  const [first, last] = [BigInt(watching.first), BigInt(watching.last)];
  const length = last - first;
  const notches = length < NOTCHES ? length : NOTCHES;
  const notch = length === 0n ? 0n : ((BigInt(moves) - first) * notches + length / 2n) / length;
  const slide = (value: string): void =>
    player.steer({ jump: String(first + (BigInt(value) * length) / notches) });
  const toggle = (): void => {
    if (moves === watching.last && !watching.isPlaying) player.steer({ jump: "0" });
    player.steer("toggle");
  };
  return (
    <div class="transport">
      <Button icon="back" label="Step back" isIconOnly onClick={() => player.steer("back")} />
      <Button
        icon={watching.isPlaying ? "pause" : "play"}
        label={watching.isPlaying ? "Pause" : "Play the moves"}
        isIconOnly
        isPrimary
        onClick={toggle}
      />
      <Button icon="forward" label="Step forward" isIconOnly onClick={() => player.steer("forward")} />
      <input
        type="range"
        aria-label="Move"
        aria-valuetext={`${moves} of ${watching.last}`}
        min={0}
        max={Number(notches)}
        value={Number(notch)}
        onInput={(event) => slide(event.currentTarget.value)}
      />
    </div>
  );
}
