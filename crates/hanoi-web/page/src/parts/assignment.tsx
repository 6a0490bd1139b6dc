// The top of Check's form: the puzzle or the sheet, and how answers are read.

import type { JSX } from "preact";
import type { PuzzleFields } from "../engine";
import type { Game } from "../game";
import type { Puzzle, Settings } from "../types";
import { PegNames } from "./peg-names";
import { Button, Field, PuzzleForm, Tick } from "./widgets";

export type Reading = Omit<Settings, "against">;

const NUMBERINGS: [string, string][] = [
  ["", "Infer"],
  ["0", "From 0"],
  ["1", "From 1"],
];

interface Props {
  game: Game;
  fields: PuzzleFields;
  /** Any of those that answers are judged against. */
  puzzle: Puzzle | undefined;
  reading: Reading;
  onInput: (reading: Reading) => void;
}

export function Assignment({ game, fields, puzzle, reading, onInput }: Props): JSX.Element {
  const { marked } = game.desk;
  const settings = (
    <>
      <Field
        label="Peg numbers"
        choices={NUMBERINGS}
        value={reading.labels}
        onInput={(labels) => onInput({ ...reading, labels })}
      />
      <Tick label="Moves only" isOn={reading.strict} onInput={(strict) => onInput({ ...reading, strict })} />
    </>
  );
  return (
    <>
      {marked ? (
        <>
          <p>
            Answers are marked against the worksheet of {marked.count} puzzles with {marked.fields.disks}{" "}
            disks and the seed {marked.seed}. Each answer begins with its number, like "Puzzle 1".
          </p>
          <div class="actions">
            <Button label="Use one puzzle instead" onClick={() => game.setDesk({ marked: null })} />
          </div>
          <div class="fields">{settings}</div>
        </>
      ) : (
        <PuzzleForm fields={fields} onInput={(checked) => game.setDesk({ checked })}>
          {settings}
        </PuzzleForm>
      )}
      {puzzle && (
        <PegNames
          summary="Peg names and template for all answers"
          puzzle={puzzle}
          wording={reading.wording}
          onInput={(wording) => onInput({ ...reading, wording })}
        />
      )}
    </>
  );
}
