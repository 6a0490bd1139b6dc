// Asks whose the work is that was dropped after the class.

import type { JSX } from "preact";
import { type Arrival, type Class, withAnswers } from "../class";
import { Button, Field } from "./widgets";

/** Tells a student's name from the other choices. */
const STUDENT = "student:";

function spelt(owner: Arrival["owner"]): string {
  return typeof owner === "object" && owner ? STUDENT + owner.student : (owner ?? "");
}

function ownerOf(choice: string): Arrival["owner"] {
  if (choice.startsWith(STUDENT)) return { student: choice.slice(STUDENT.length) };
  return choice === "new" ? "new" : null;
}

export function Whose({ now, onChange }: { now: Class; onChange: (next: Class) => void }): JSX.Element {
  const choices: [string, string][] = [
    ["", "Choose…"],
    ["new", "A new student"],
    ...now.students.map(({ student }): [string, string] => [STUDENT + student, student]),
  ];
  const change = (index: number, arrival: Arrival): void =>
    onChange({ ...now, waiting: now.waiting.with(index, arrival) });
  return (
    <fieldset class="whose">
      <legend aria-live="polite">Whose work is this?</legend>
      <p class="quiet">For a student who has a row, it takes the place of their files.</p>
      {now.waiting.map(({ work, owner }, index) => (
        <div key={index}>
          <Field
            label={work.entry}
            choices={choices}
            value={spelt(owner)}
            onInput={(choice) => change(index, { work, owner: ownerOf(choice) })}
          />
          {owner === "new" && (
            <Field
              label="Their name"
              value={work.student}
              onInput={(student) => change(index, { work: { ...work, student }, owner })}
            />
          )}
        </div>
      ))}
      <div class="actions">
        <Button label="Take the work" isPrimary onClick={() => onChange(withAnswers(now))} />
        {now.waiting.filter(({ owner }) => owner === null).length > 1 && (
          <Button
            label="The rest are new students"
            onClick={() =>
              onChange({
                ...now,
                waiting: now.waiting.map(({ work, owner }) => ({ work, owner: owner ?? "new" })),
              })
            }
          />
        )}
        <Button label="Leave it out" onClick={() => onChange({ ...now, waiting: [], news: "" })} />
      </div>
    </fieldset>
  );
}
