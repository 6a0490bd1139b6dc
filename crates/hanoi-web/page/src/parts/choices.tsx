// What the teacher may say of one answer: its file, its puzzle and its wording.

import type { JSX } from "preact";
import type { Checked, Choices, Puzzle, Submission } from "../types";
import { PegNames } from "./peg-names";
import { Field } from "./widgets";

interface Props {
  answer: Submission;
  checked: Checked;
  /** Those of a sheet, or the only one. */
  puzzles: Puzzle[];
  onChange: (choices: Choices) => void;
}

export function AnswerChoices({
  answer: { files, choices },
  checked,
  puzzles,
  onChange,
}: Props): JSX.Element {
  const { wording } = choices;
  const numbered = (choice: string): number | null => (choice === "" ? null : Number(choice));
  const isWorded = wording.template !== "" || wording.names.length > 0;
  return (
    <>
      {(files.length > 1 || checked.question === "file" || choices.file !== null) && (
        <Field
          label="The file to mark"
          choices={[
            ["", "The one that holds a list"],
            ...files.map(({ name }, index): [string, string] => [String(index), name]),
          ]}
          value={String(choices.file ?? "")}
          onInput={(file) => onChange({ ...choices, file: numbered(file) })}
        />
      )}
      {puzzles.length > 1 && (checked.question === "puzzle" || choices.puzzle !== null) && (
        <Field
          label="The puzzle that it answers"
          choices={[
            ["", "Choose…"],
            ...puzzles.map(({ start }, index): [string, string] => [
              `${index + 1}`,
              `${index + 1}: ${start}`,
            ]),
          ]}
          value={String(choices.puzzle ?? "")}
          onInput={(puzzle) => onChange({ ...choices, puzzle: numbered(puzzle) })}
        />
      )}
      <PegNames
        summary="Peg names and template in this answer"
        puzzle={puzzles[0] as Puzzle}
        wording={wording}
        isOpen={isWorded || (checked.verdict === "unreadable" && checked.question === null)}
        onInput={(wording) => onChange({ ...choices, wording })}
      />
    </>
  );
}
