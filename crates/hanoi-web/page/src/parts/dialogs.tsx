// What opens over the game.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { adapted, method, type PuzzleFields, puzzleOf } from "../engine";
import { download, readText } from "../files";
import type { Dialog, Game } from "../game";
import { KEY_HELP } from "../keys";
import { linkTo } from "../link";
import type { Scramble } from "../types";
import { Gradually } from "./gradually";
import { Ladder } from "./ladder";
import { Button, Field, FileButton, PuzzleForm, Scroller } from "./widgets";

type Contents = (props: { game: Game }) => JSX.Element;

const DIALOGS: Record<Dialog, [string, Contents]> = {
  new: ["New puzzle", NewPuzzle],
  ladder: ["Puzzles and bests", Progress],
  more: ["Share and keep", More],
  help: ["How to play", Help],
};

export function Dialogs({ game }: { game: Game }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (game.dialog === null) element.current?.close();
    else if (!element.current?.open) element.current?.showModal();
  });
  // The button that leads from one dialog to another is gone, and the focus with it.
  useLayoutEffect(() => element.current?.querySelector("button")?.focus(), [game.dialog]);
  const [title, Inside] = game.dialog === null ? ["", null] : DIALOGS[game.dialog];
  const close = (): void => game.openDialog(null);
  return (
    <dialog ref={element} aria-label={title} onCancel={close}>
      {Inside && (
        <Gradually>
          <div class="heading">
            <h2>{title}</h2>
            <Button icon="close" label="Close" isIconOnly onClick={close} />
          </div>
          <Inside game={game} />
        </Gradually>
      )}
    </dialog>
  );
}

function NewPuzzle({ game }: { game: Game }): JSX.Element {
  const { puzzle, scramble, message, isScrambling } = game.screen;
  const [fields, setFields] = useState<PuzzleFields>({
    disks: String(puzzle.disks),
    pegs: String(puzzle.pegs),
    rules: puzzle.rules,
  });
  const [kind, setKind] = useState(typeof scramble === "string" ? scramble : "moves");
  const [moves, setMoves] = useState(typeof scramble === "string" ? "10" : scramble.moves);
  const begin = (event: Event): void => {
    event.preventDefault();
    try {
      // A position of several letters says how many disks there are.
      const isSpelt = [fields.start, fields.goal].some((position) => (position?.length ?? 0) > 1);
      const next =
        fields.start || fields.goal
          ? puzzleOf(isSpelt ? { ...fields, disks: "" } : fields)
          : adapted(puzzle, fields);
      game.player.apply({ begin: [next, kind === "moves" ? { moves } : (kind as Scramble)] });
    } catch (why) {
      game.player.refuse(why);
    }
  };
  const kinds: [string, string][] = [
    ["off", "None"],
    ["anywhere", "Anywhere"],
    ["moves", "At a distance"],
  ];
  return (
    <form onSubmit={begin}>
      <PuzzleForm fields={fields} onInput={setFields}>
        <Field
          label="Scramble"
          choices={kinds}
          value={kind}
          onInput={(value) => setKind(value as typeof kind)}
        />
        {kind === "moves" && <Field label="Moves from the goal" isNumber value={moves} onInput={setMoves} />}
        <div class="below">
          <p class={`reserved ${message.tone}`} role="status">
            {message.tone === "refusal" || isScrambling
              ? message.text
              : "A position is one peg, or a peg for each disk from the largest. Undo leads back to this game."}
          </p>
          <button type="submit" class="button primary">
            Begin
          </button>
        </div>
      </PuzzleForm>
    </form>
  );
}

function Progress({ game }: { game: Game }): JSX.Element {
  const others = game.unfinished.filter(({ key }) => !key.endsWith(game.screen.id));
  return (
    <>
      <Ladder game={game} />
      <h2>Personal bests</h2>
      {game.progress.bests.length === 0 && <p class="quiet">Solve a puzzle without help to set one.</p>}
      <ul class="rows">
        {game.progress.bests.map(({ puzzle, name, best }) => (
          <li key={name}>
            <button type="button" onClick={() => game.player.apply({ begin: [puzzle, "off"] })}>
              <span class="grow">{name}</span> <b>{best}</b>
            </button>
          </li>
        ))}
      </ul>
      {others.length > 0 && <h2>Unfinished games</h2>}
      <ul class="rows">
        {others.map(({ key, text, name }) => (
          <li key={key}>
            <button type="button" onClick={() => game.load(text, key)}>
              {name}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function More({ game }: { game: Game }): JSX.Element {
  const { session, screen } = game.player;
  const link = linkTo(screen, game.tab);
  const [copied, setCopied] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied("Copied.");
    } catch {
      setCopied("The browser did not allow that. Select the link and copy it.");
    }
  };
  const load = async ([file]: File[]): Promise<void> => {
    try {
      if (file) game.load(await readText(file));
    } catch (why) {
      game.openDialog(null);
      game.player.refuse(why);
    }
  };
  return (
    <>
      <label class="field">
        <span>A link to this puzzle</span>
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="actions">
        <Button label="Copy the link" onClick={copy} />
        <Button
          label="Save the board as SVG"
          onClick={() => download("hanoi.svg", "image/svg+xml", session.svg())}
        />
        <span role="status">{copied}</span>
      </div>
      <h2>Your games</h2>
      <p>
        Games are kept in this browser alone, and Safari erases them after a week without a visit. An exported
        game also opens in the terminal.
      </p>
      <div class="actions">
        <Button
          label="Export this game"
          onClick={() => download(`hanoi-${screen.id}.json`, "application/json", session.save())}
        />
        <FileButton label="Import a game" onFiles={load} />
        <Button label="How to play" onClick={() => game.openDialog("help")} />
      </div>
    </>
  );
}

function Help(): JSX.Element {
  return (
    <Scroller label="Rules, method and keys" class="prose">
      <Gradually>
        <p>
          Tap a peg to lift its top disk, and another to put it down, or drag it. A disk may never lie on a
          smaller one. A game with a hint, a review or the solution before its win sets no personal best.
        </p>
        {method().map(([heading, paragraph]) => (
          <div key={heading}>
            <h3>{heading}</h3>
            <p>{paragraph}</p>
          </div>
        ))}
        <h3>Keys</h3>
        <dl class="keys">
          {KEY_HELP.map(([keys, meaning]) => (
            <div key={keys}>
              <dt translate={false}>{keys}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </Gradually>
    </Scroller>
  );
}
