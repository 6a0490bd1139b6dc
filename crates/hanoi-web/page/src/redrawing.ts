import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Game } from "./game";

/** Draws at each change. While the player is busy, all changes share the picture of the next frame. */
export function useRedrawing(game: Game): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    let frame = 0;
    game.onChange = () => {
      cancelAnimationFrame(frame);
      if (game.player.isBusy) frame = requestAnimationFrame(() => redraw());
      else redraw();
    };
  }, [game]);
}
