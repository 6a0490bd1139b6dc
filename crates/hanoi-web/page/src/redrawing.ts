import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Game } from "./game";
import { onHurry } from "./hurry";

/** The large parts that the page is made of just now. */
function partsOf({ tab, dialog, screen }: Game): string[] {
  return [tab, dialog, screen.watching && "solution", screen.review && "review"].filter(
    (part) => part !== null,
  );
}

/**
 * Draws at each change, as a rule at once. A large new part is drawn in a task of its own, which the
 * next input may overtake. While the player is busy, all changes share the picture of the next frame.
 */
export function useRedrawing(game: Game): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const drawn = useRef<string[]>([]);
  drawn.current = partsOf(game);
  useLayoutEffect(() => {
    let [frame, timer] = [0, 0];
    const hasNewPart = (): boolean => partsOf(game).some((part) => !drawn.current.includes(part));
    game.onChange = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      if (hasNewPart()) timer = setTimeout(() => redraw());
      else if (game.player.isBusy) frame = requestAnimationFrame(() => redraw());
      else redraw();
    };
    return onHurry(() => hasNewPart() && redraw());
  }, [game]);
}
