// The ladder, the personal bests and the stored games.

import type { JSX } from "preact";
import type { Game } from "../game";
import { bringBack, nameOf, remove, removed } from "../shelf";
import { storedGame } from "../storage";
import type { Unfinished } from "../types";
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
  const inPlay = nameOf(game.player.session);
  const isListed = (name: string): boolean => name !== inPlay && !removed.has(name);
  // A removed game keeps its row, so that no other comes under the finger.
  const gone = [...removed.values()].flatMap(({ game }) => game ?? []);
  const unfinished = [...game.stored.unfinished.filter(({ name }) => isListed(name)), ...gone];
  unfinished.sort((one, other) => (one.name < other.name ? -1 : 1));
  const spent = game.stored.spent.filter((name) => isListed(name) && storedGame(name) !== null);
  const after = (act: () => void) => (): void => {
    act();
    game.readShelf();
  };
  const row = (one: Unfinished): JSX.Element =>
    removed.has(one.name) ? (
      <li key={`removed ${one.name}`}>
        <button type="button" onClick={after(() => bringBack(one.name))}>
          <s class="grow quiet">{one.title}</s> <b>Bring back</b>
        </button>
      </li>
    ) : (
      <li key={one.name} class="removable">
        <button type="button" onClick={() => game.resume(storedGame(one.name) ?? "")}>
          <span class="grow">{one.title}</span>
          {one.holdsBest && <span class="quiet">holds your best</span>}
        </button>
        {!one.holdsBest && (
          <Button
            icon="close"
            label={`Remove ${one.title}`}
            isIconOnly
            onClick={after(() => remove([one.name], one))}
          />
        )}
      </li>
    );
  const finished = [...removed].filter(([, { game }]) => game === null);
  return (
    <>
      {unfinished.length > 0 && <h2>Unfinished games</h2>}
      <ul class="rows" aria-label="Unfinished games">
        {unfinished.slice(0, MOST_LISTED).map(row)}
      </ul>
      {unfinished.length > MOST_LISTED && <p class="quiet">And {unfinished.length - MOST_LISTED} more.</p>}
      {spent.length > 0 && (
        <Button
          label={`Remove the finished games that hold no best (${spent.length})`}
          onClick={after(() => remove(spent, null))}
        />
      )}
      {finished.map(([name, { saved }]) => (
        <Button
          key={name}
          label={`Bring back the finished games (${saved.length})`}
          onClick={after(() => bringBack(name))}
        />
      ))}
    </>
  );
}
