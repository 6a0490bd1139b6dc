// The ladder, the personal bests and the stored games.

import type { JSX } from "preact";
import type { Game } from "../game";
import { storedGame } from "../storage";
import { Ladder } from "./ladder";
import { Button } from "./widgets";

const MOST_LISTED = 100;

export function Progress({ game }: { game: Game }): JSX.Element {
  const { bests } = game.progress;
  return (
    <>
      <Ladder game={game} />
      <h2>Personal bests</h2>
      {bests.length === 0 && <p class="quiet">Solve a puzzle without help to set one.</p>}
      <ul class="rows">
        {bests.map(({ puzzle, name, best }) => (
          <li key={name}>
            <button type="button" onClick={() => game.choose({ begin: [puzzle, "off"] })}>
              <span class="grow">{name}</span> <b>{best}</b>
            </button>
          </li>
        ))}
      </ul>
      <StoredGames game={game} />
    </>
  );
}

function StoredGames({ game }: { game: Game }): JSX.Element {
  const isAnother = (name: string): boolean => !name.startsWith(game.screen.id);
  const unfinished = game.stored.unfinished.filter(({ name }) => name !== game.screen.id);
  const spent = game.stored.spent.filter(isAnother);
  return (
    <>
      {unfinished.length > 0 && <h2>Unfinished games</h2>}
      <ul class="rows" aria-label="Unfinished games">
        {unfinished.slice(0, MOST_LISTED).map(({ name, title, holdsBest }) => (
          <li key={name} class="removable">
            <button type="button" onClick={() => game.resume(storedGame(name) ?? "")}>
              <span class="grow">{title}</span>
              {holdsBest && <span class="quiet">holds your best</span>}
            </button>
            {!holdsBest && (
              <Button icon="close" label={`Remove ${title}`} isIconOnly onClick={() => game.remove([name])} />
            )}
          </li>
        ))}
      </ul>
      {unfinished.length > MOST_LISTED && <p class="quiet">And {unfinished.length - MOST_LISTED} more.</p>}
      {spent.length > 0 && (
        <Button
          label={`Remove the finished games that hold no best (${spent.length})`}
          onClick={() => game.remove(spent)}
        />
      )}
    </>
  );
}
