import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Game } from "../game";
import { Board, Goal } from "../parts/board";
import { PositionsMap } from "../parts/map";
import { Code, MoveList, Stack } from "../parts/recursion";
import { Transport } from "../parts/transport";
import { Button, onEnter, Tick } from "../parts/widgets";
import type { Watching } from "../types";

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
  const layout = [
    hasLesson && "with-lesson",
    hasMap && "mapped",
    hasMap && prefersMap && "prefers-map",
    screen.restriction === null && "unrestricted",
    screen.goalPeg === null && "with-goal",
  ];
  return (
    <div class={`view learn ${layout.filter(Boolean).join(" ")}`}>
      <section class="stage card" aria-label="The solution">
        <p class={(watching?.last.length ?? 0) > LONGEST_SHORT_COUNT ? "counter long" : "counter"}>
          Move <b>{screen.moves}</b> <span class="total">{watching && `of ${watching.last}`}</span>
        </p>
        <p class="task">
          <span>{screen.task}</span> {screen.restriction}
        </p>
        <div class={screen.goalPeg === null ? "scene with-goal" : "scene"}>
          <Goal screen={screen} />
          <Board scene={screen} onPick={(peg) => game.takeOverBy(peg)} />
        </div>
        <div class={`message ${message.tone}`}>
          <p role="status" aria-live={watching?.isPlaying ? "off" : "polite"}>
            {message.tone === "refusal" ? message.text : (game.caution ?? message.text)}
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
    if (input.value.trim() === "") {
      input.focus();
      return;
    }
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
      <form onKeyDown={onEnter(jump)} style={{ "--digits": watching.last.length }}>
        <input
          ref={field}
          enterkeyhint="go"
          id="jump"
          aria-label="Jump to move"
          placeholder="Move"
          inputMode="numeric"
          autocomplete="off"
        />
        <Button label="Jump" onClick={jump} />
      </form>
      {watching.trace && (
        <Tick
          label="Calls too"
          isOn={watching.stepsThroughCalls}
          onInput={(isOn) => player.steer({ stepThroughCalls: isOn })}
        />
      )}
      <Button label="New puzzle" onClick={() => game.openDialog("new")} />
      <Button label="Take over" onClick={() => game.takeOver()} />
    </div>
  );
}
