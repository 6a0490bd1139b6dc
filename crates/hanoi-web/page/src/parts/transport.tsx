// The controls of a replay.

import type { JSX } from "preact";
import type { Player } from "../player";
import type { Watching } from "../types";
import { Slider } from "./slider";
import { Button } from "./widgets";

interface Props {
  player: Player;
  watching: Watching;
}

export function Transport({ player, watching }: Props): JSX.Element {
  return (
    <div class="transport">
      <Stepping player={player} watching={watching} />
      <Slider player={player} watching={watching} />
    </div>
  );
}

/** With `hasCaptions`, each button has a word under its icon. */
export function Stepping({ player, watching, hasCaptions }: Props & { hasCaptions?: boolean }): JSX.Element {
  const toggle = (): void => {
    if (player.screen.moves === watching.last && !watching.isPlaying) player.steer({ jump: "0" });
    player.steer("toggle");
  };
  const named = (
    label: string,
    caption: string,
  ): { label: string; caption?: string; isIconOnly?: boolean } =>
    hasCaptions ? { label, caption } : { label, isIconOnly: true };
  return (
    <>
      <Button icon="back" {...named("Step back", "Back")} onClick={() => player.steer("back")} />
      <Button
        icon={watching.isPlaying ? "pause" : "play"}
        {...(watching.isPlaying ? named("Pause", "Pause") : named("Play the moves", "Play"))}
        isPrimary={!hasCaptions}
        onClick={toggle}
      />
      <Button
        icon="forward"
        {...named("Step forward", "Step")}
        isPrimary={hasCaptions}
        onClick={() => player.steer("forward")}
      />
    </>
  );
}
