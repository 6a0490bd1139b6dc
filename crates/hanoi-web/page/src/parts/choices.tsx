// What the teacher may say of how one answer is read: its file, its puzzle and its wording.

import type { JSX } from "preact";
import type { Checked, Choices, Puzzle, Work } from "../types";
import { NUMBERINGS, PegNames } from "./peg-names";
import { Field } from "./widgets";

interface Props {
  work: Work;
  choices: Choices;
  checked: Checked;
  /** Those of a sheet, or the only one. */
  puzzles: Puzzle[];
  onChange: (choices: Choices) => void;
}

export function AnswerChoices({ work: { files }, choices, checked, puzzles, onChange }: Props): JSX.Element {
  const { wording } = choices;
  const isWorded = [wording.template, ...wording.names, choices.labels, choices.goal].some(Boolean);
  const mayChooseFile = files.length > 1 || (files.length === 1 && checked.file === null) || choices.file;
  return (
    <>
      {mayChooseFile && (
        <Field
          label="The file to mark"
          choices={[
            ["", "The one that holds a list"],
            ...files.map(({ name }): [string, string] => [name, name]),
          ]}
          value={choices.file}
          onInput={(file) => onChange({ ...choices, file })}
        />
      )}
      {puzzles.length > 1 && checked.headings.length > 0 && (
        <p>
          It is headed <bdi>"{checked.headings.join('", "')}"</bdi>.
        </p>
      )}
      {puzzles.length > 1 && (
        <Field
          label="The puzzle that it answers"
          choices={[
            ["", "As its heading says"],
            ...puzzles.map(({ start }, index): [string, string] => [
              `${index + 1}`,
              `${index + 1}: ${start}`,
            ]),
          ]}
          value={String(choices.puzzle ?? "")}
          onInput={(puzzle) => onChange({ ...choices, puzzle: puzzle === "" ? null : Number(puzzle) })}
        />
      )}
      <PegNames
        summary="Peg names and template in this answer"
        puzzle={puzzles[0] as Puzzle}
        wording={wording}
        isOpen={isWorded || checked.needsWording}
        onInput={(wording) => onChange({ ...choices, wording })}
      >
        <div class="fields">
          <Field
            label="Its peg numbers"
            choices={NUMBERINGS}
            value={choices.labels}
            onInput={(labels) => onChange({ ...choices, labels })}
          />
          <Field
            label="It may end on"
            placeholder="B, or any"
            value={choices.goal}
            onInput={(goal) => onChange({ ...choices, goal })}
          />
        </div>
      </PegNames>
    </>
  );
}
