// The top of Check's form: the puzzle or the sheet, and how answers are read.

import type { JSX } from "preact";
import type { Assignment, Reading } from "../marking";
import { sheetName } from "../sheet";
import type { Puzzle } from "../types";
import { NUMBERINGS, PegNames } from "./peg-names";
import { Button, Field, PuzzleForm, Tick } from "./widgets";

interface Props {
  assignment: Assignment;
  /** Any of those that answers are judged against. */
  puzzle: Puzzle | undefined;
  reading: Reading;
  onAssign: (assignment: Assignment) => void;
  onLeaveSheet: () => void;
  onRead: (reading: Reading) => void;
}

export function AssignmentForm({
  assignment,
  puzzle,
  reading,
  onAssign,
  onLeaveSheet,
  onRead,
}: Props): JSX.Element {
  const settings = (
    <>
      <Field
        label="Peg numbers"
        choices={NUMBERINGS}
        value={reading.labels}
        onInput={(labels) => onRead({ ...reading, labels })}
      />
      <Tick label="Moves only" isOn={reading.strict} onInput={(strict) => onRead({ ...reading, strict })} />
    </>
  );
  return (
    <>
      {"sheet" in assignment ? (
        <>
          <p>
            Answers are marked against the worksheet with {sheetName(assignment.sheet)}. Each answer begins
            with its number, like "Puzzle 1".
          </p>
          <Field
            label="Each student answers"
            choices={[
              ["all", "All the puzzles"],
              ["one", "One puzzle"],
            ]}
            value={assignment.sheet.isPagePerStudent ? "one" : "all"}
            onInput={(each) => onAssign({ sheet: { ...assignment.sheet, isPagePerStudent: each === "one" } })}
          />
          <div class="actions">
            <Button label="Mark without a sheet" onClick={onLeaveSheet} />
          </div>
          <div class="fields">{settings}</div>
        </>
      ) : (
        <PuzzleForm fields={assignment.puzzle} onInput={(puzzle) => onAssign({ puzzle, isNamed: true })}>
          {settings}
        </PuzzleForm>
      )}
      <Tick
        label="Only the fewest moves earn the mark"
        isOn={reading.mustBeOptimal}
        onInput={(mustBeOptimal) => onRead({ ...reading, mustBeOptimal })}
      />
      {puzzle && (
        <PegNames
          summary="Peg names and template for all answers"
          puzzle={puzzle}
          wording={reading.wording}
          onInput={(wording) => onRead({ ...reading, wording })}
        />
      )}
    </>
  );
}
