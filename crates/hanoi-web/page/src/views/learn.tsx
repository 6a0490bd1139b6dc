import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Game } from "../game";
import { Board } from "../parts/board";
import { PositionsMap } from "../parts/map";
import { Code, MoveList, Stack } from "../parts/recursion";
import { Transport } from "../parts/transport";
import { Button, onEnter } from "../parts/widgets";
import type { Command, Watching } from "../types";

/** In digits. */
const LONGEST_SHORT_COUNT = 6;

export function Learn({ game }: { game: Game }): JSX.Element {
  const { screen, player } = game;
  const { watching, message, puzzle } = screen;
  // A small screen has room for the recursion or the map, and a large one shows both.
  const [prefersMap, setPrefersMap] = useState(false);
  // Its room is made before the solution comes, so that the board is laid out once.
  const hasLesson = watching !== null || (game.caution === null && player.isBusy);
  const hasMap = puzzle.pegs === 3 && puzzle.disks <= 6 && watching !== null;
  const takeOver = (command: Command): void => {
    game.takeOver();
    if (game.tab === "play") player.apply(command);
  };
  const layout = [hasLesson && "with-lesson", hasMap && "mapped", hasMap && prefersMap && "prefers-map"];
  return (
    <div class={`view learn ${layout.filter(Boolean).join(" ")}`}>
      <section class="stage card" aria-label="The solution">
        <p class={(watching?.last.length ?? 0) > LONGEST_SHORT_COUNT ? "counter long" : "counter"}>
          Move <b>{screen.moves}</b> <span class="total">{watching && `of ${watching.last}`}</span>
        </p>
        <div class="scene">
          <Board scene={screen} hands={{ heldFrom: () => undefined, apply: takeOver }} />
        </div>
        <div class={`message ${message.tone}`}>
          <p role="status" aria-live={watching?.isPlaying ? "off" : "polite"}>
            {game.caution ?? message.text}
          </p>
          {game.caution && <Button label="Show it" isPrimary onClick={() => game.watch()} />}
        </div>
        {hasLesson && (
          <div class="controls">
            {watching && (
              <>
                <Transport player={player} watching={watching} />
                <Settings game={game} watching={watching} />
              </>
            )}
          </div>
        )}
      </section>
      {watching && (
        <div class="lesson">
          {hasMap && (
            <div class="switch">
              <Button label={prefersMap ? "Code" : "Map"} onClick={() => setPrefersMap(!prefersMap)} />
            </div>
          )}
          {watching.trace && <Code trace={watching.trace} />}
          {watching.trace ? (
            <Stack trace={watching.trace} hidden={screen.hiddenFrames} />
          ) : (
            <MoveList screen={screen} />
          )}
          <PositionsMap player={player} />
        </div>
      )}
    </div>
  );
}

function Settings({ game, watching }: { game: Game; watching: Watching }): JSX.Element {
  const { player } = game;
  const field = useRef<HTMLInputElement>(null);
  const jump = (): void => {
    const input = field.current as HTMLInputElement;
    player.steer({ jump: input.value.replace(/[\s,]/g, "") });
    input.value = "";
    input.blur();
  };
  return (
    <div class="settings">
      <span class="speed">
        <Button icon="minus" label="Slower" isIconOnly onClick={() => player.steer("slower")} />
        <output aria-label="Speed">{game.screen.speed}</output>
        <Button icon="plus" label="Faster" isIconOnly onClick={() => player.steer("faster")} />
      </span>
      <form onKeyDown={onEnter(jump)}>
        <input
          ref={field}
          enterkeyhint="go"
          id="jump"
          aria-label="Jump to move"
          placeholder="Jump to…"
          inputMode="numeric"
          autocomplete="off"
        />
      </form>
      {watching.trace && (
        <label class="tick">
          <input
            type="checkbox"
            checked={watching.stepsThroughCalls}
            onChange={(event) => player.steer({ stepThroughCalls: event.currentTarget.checked })}
          />
          Calls too
        </label>
      )}
      <Button label="New puzzle" onClick={() => game.openDialog("new")} />
      <Button label="Take over" onClick={() => game.takeOver()} />
    </div>
  );
}
