// The form that begins a puzzle. What it shows is all that decides which.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fieldsOf, PEGS, type PuzzleFields, puzzleOf } from "../engine";
import type { Game } from "../game";
import { Button, Field, onEnter, PuzzleForm } from "./widgets";

type Kind = "off" | "anywhere" | "moves";

const KINDS: [Kind, string][] = [
  ["off", "None"],
  ["anywhere", "Anywhere"],
  ["moves", "At a distance"],
];
const ADVICE =
  "A position is one peg, or a peg for each disk from the largest. Undo leads back to this game.";

export function NewPuzzle({ game }: { game: Game }): JSX.Element {
  const { puzzle, scramble, message, isScrambling } = game.screen;
  const [fields, setFields] = useState(() => ({
    ...fieldsOf(puzzle),
    ...(scramble !== "off" && { start: "" }),
  }));
  const [kind, setKind] = useState<Kind>(typeof scramble === "string" ? scramble : "moves");
  const [moves, setMoves] = useState(typeof scramble === "string" ? "10" : scramble.moves);
  // The positions and the distance of the game in play suit only a board like its own.
  const [isAsInPlay, setAsInPlay] = useState(true);
  const changeFields = (changed: PuzzleFields): void => {
    const isOtherBoard = (["disks", "pegs", "rules"] as const).some((name) => changed[name] !== fields[name]);
    const isTowers = kind === "off" && [fields.start, fields.goal].every((place = "") => place.length <= 1);
    if (isOtherBoard && isAsInPlay && !isTowers) {
      if (kind === "moves") setKind("off");
      setFields({ ...changed, start: "", goal: "" });
    } else {
      // A start is either typed or drawn.
      if (changed.start && changed.start !== fields.start) setKind("off");
      setFields(changed);
    }
    setAsInPlay(false);
  };
  const changeKind = (changed: string): void => {
    if (changed !== "off") setFields({ ...fields, start: "" });
    else if (!fields.start && fields.goal === PEGS[0]) setFields({ ...fields, goal: "" });
    setKind(changed as Kind);
    setAsInPlay(false);
  };
  const changeMoves = (changed: string): void => {
    setMoves(changed);
    setAsInPlay(false);
  };
  const begin = (): void => {
    try {
      const next = puzzleOf(fields);
      if (kind === "off" && next.start === next.goal)
        throw new Error("The start is the goal. Change one of the two.");
      game.choose({ begin: [next, kind === "moves" ? { moves } : kind] });
    } catch (why) {
      game.player.refuse(why);
    }
  };
  return (
    <form onKeyDown={onEnter(begin)}>
      <PuzzleForm fields={fields} onInput={changeFields}>
        <Field label="Scramble" choices={KINDS} value={kind} onInput={changeKind} />
        {kind === "moves" && (
          <Field label="Moves from the goal" isNumber value={moves} onInput={changeMoves} />
        )}
        <div class="below">
          <p class={message.tone === "refusal" ? "reserved refusal" : "reserved"} role="status">
            {message.tone === "refusal" || isScrambling ? message.text : ADVICE}
          </p>
          <Button label="Begin" isPrimary onClick={begin} />
        </div>
      </PuzzleForm>
    </form>
  );
}
