// What opens over the game.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { svg } from "../../generated/hanoi_web.js";
import { method } from "../engine";
import { download, readText } from "../files";
import type { Dialog, Game } from "../game";
import { KEY_HELP } from "../keys";
import { linkTo, linkToSheet } from "../link";
import { reasonOf } from "../reason";
import { adopt, backup, restore, takeUp, unpack } from "../shelf";
import { NewPuzzle } from "./new-puzzle";
import { Progress } from "./progress";
import { Button, FileButton, FrameNote, Scroller } from "./widgets";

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
        <>
          <div class="heading">
            <h2>{title}</h2>
            <Button icon="close" label="Close" isIconOnly onClick={close} />
          </div>
          <Inside game={game} />
        </>
      )}
    </dialog>
  );
}

function More({ game }: { game: Game }): JSX.Element {
  const { session, screen } = game.player;
  const onDesk = ["check", "print"].includes(game.tab) ? game.deskPuzzle : undefined;
  const picture = (): string => (onDesk ? svg(JSON.stringify(onDesk)) : session.svg());
  const order = game.tab === "print" ? game.desk.printed : game.tab === "check" && game.desk.marked;
  const link =
    order && onDesk
      ? linkToSheet(order, onDesk, game.tab)
      : linkTo(onDesk ?? screen.puzzle, game.tab, game.lesson);
  const [imported, setImported] = useState("");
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
      if (!file) return;
      const text = await readText(file);
      const games = unpack(text);
      if (games) {
        setImported(restore(games));
        takeUp(session);
        game.readShelf();
      } else {
        adopt(text);
        game.openFile(text);
      }
    } catch (why) {
      setImported(reasonOf(why));
    }
  };
  return (
    <>
      <label class="field">
        <span>A link to this {order ? "sheet" : "puzzle"}</span>
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="actions">
        <Button label="Copy the link" onClick={copy} />
        <Button
          label="Save the board as SVG"
          onClick={() => download("hanoi.svg", "image/svg+xml", picture())}
        />
        <span role="status">{copied}</span>
      </div>
      <h2>Your games</h2>
      <p>
        Games are kept in this browser alone, and Safari erases them after a week without a visit. A backup
        holds them all, and with them your bests and the ladder. An exported game also opens in the terminal.
      </p>
      <div class="actions">
        <Button
          label="Export this game"
          onClick={() => download(`hanoi-${screen.id}.json`, "application/json", session.save())}
        />
        <Button
          label="Back up all games"
          onClick={() => download("hanoi-backup.json", "application/json", backup())}
        />
        <FileButton label="Import a game or a backup" onFiles={load} />
        <Button label="How to play" onClick={() => game.openDialog("help")} />
      </div>
      <p role="status" ref={(line) => void (imported && line?.scrollIntoView({ block: "nearest" }))}>
        <b>{imported}</b>
      </p>
      <FrameNote />
    </>
  );
}

function Help(): JSX.Element {
  return (
    <Scroller label="Rules, method and keys" class="prose">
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
    </Scroller>
  );
}
