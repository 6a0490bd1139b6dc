// The files that go back to the course, and what they leave out.

import type { JSX } from "preact";
import { download } from "../files";
import type { Marking } from "../marking";
import type { Marks, Upload } from "../types";
import { Button, Field, FrameNote } from "./widgets";

interface Props {
  marking: Marking;
  marks: Marks;
  /** Old marks are never saved. */
  isCurrent: boolean;
  onChoose: (student: string) => void;
}

export function HandBack({ marking, marks, isCurrent, onChoose }: Props): JSX.Element {
  const { omissions, csv, feedbackZip, upload } = marks;
  const filled = upload?.csv;
  return (
    <section class="hand-back" aria-label="Hand back">
      <h3>Hand back</h3>
      {upload ? (
        <CourseFields marking={marking} upload={upload} onChoose={onChoose} />
      ) : (
        <p class="quiet">Drop Canvas's gradebook or Moodle's grading worksheet here to have it filled in.</p>
      )}
      {omissions.map((omission) => (
        <p key={omission} class="warning">
          {omission}
        </p>
      ))}
      <fieldset class="actions" disabled={!isCurrent}>
        {filled && (
          <Button
            label="Filled gradebook"
            isPrimary
            onClick={() => download("upload.csv", "text/csv", filled)}
          />
        )}
        <Button
          label="Feedback as zip"
          onClick={() => download("feedback.zip", "application/zip", new Uint8Array(feedbackZip))}
        />
        <Button label="Gradebook as CSV" onClick={() => download("gradebook.csv", "text/csv", csv)} />
      </fieldset>
      <FrameNote />
    </section>
  );
}

function CourseFields({
  marking,
  upload: { columns, remarks, absent },
  onChoose,
}: {
  onChoose: Props["onChoose"];
  marking: Marking;
  upload: Upload;
}): JSX.Element {
  const { upload } = marking.decided;
  const enrol = (index: string): void => {
    const student = index === "" ? undefined : absent[Number(index)];
    const name = student && marking.enrol(student);
    if (name) onChoose(name);
  };
  return (
    <>
      {(columns.length > 0 || upload.column !== "") && (
        <Field
          label="The column for the marks"
          choices={[["", "Choose…"], ...columns.map((name): [string, string] => [name, name])]}
          value={upload.column}
          onInput={(column) => marking.decide({ upload: { ...upload, column } })}
        />
      )}
      <Field
        label="Points for a full mark"
        placeholder="As in the gradebook"
        value={upload.points}
        onInput={(points) => marking.decide({ upload: { ...upload, points } })}
      />
      {remarks.map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      {absent.length > 0 && (
        <Field
          label="Add a row for work on paper"
          choices={[
            ["", "Choose…"],
            ...absent.map(({ name }, index): [string, string] => [`${index}`, name]),
          ]}
          value=""
          onInput={enrol}
        />
      )}
    </>
  );
}
