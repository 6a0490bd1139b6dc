// The one row of Learn's controls, and the rarer ones that it opens.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Game } from "../game";
import type { Watching } from "../types";
import { PositionsMap } from "./map";
import { Stepping } from "./transport";
import { Button, onEnter, Scroller, Tick } from "./widgets";

interface Props {
  game: Game;
  watching: Watching;
}

export function LessonControls({ game, watching }: Props): JSX.Element {
  const { player } = game;
  return (
    <>
      <Button
        icon="restart"
        label="From the start"
        caption="Start"
        onClick={() => game.learnFromTheStart()}
      />
      <Stepping player={player} watching={watching} hasCaptions />
      {watching.trace && (
        <Button icon="over" label="Step over" caption="Over" onClick={() => player.steer("over")} />
      )}
      {watching.asks !== null && (
        <Button
          icon="ask"
          label="Ask me"
          isPressed={watching.asks}
          onClick={() => player.steer({ ask: !watching.asks })}
        />
      )}
      <Button
        icon="dots"
        label="More controls"
        caption="More"
        isPressed={game.showsMoreControls}
        onClick={() => game.showMoreControls(!game.showsMoreControls)}
      />
    </>
  );
}

export function MoreControls({ game, watching }: Props): JSX.Element {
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
    <Scroller label="Speed, jumping and the map" class="card extras">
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
      <PositionsMap player={player} />
    </Scroller>
  );
}
