// Asks whose the work is that was dropped after the class.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Marking } from "../marking";
import type { Arrival } from "../types";
import { Button, Field } from "./widgets";

/** Tells a student's name from the other choices. */
const MEMBER = "student:";
const ABSENT = "absent:";

function spelt(owner: Arrival["owner"]): string {
  return typeof owner === "object" && owner ? MEMBER + owner.member : (owner ?? "");
}

function ownerOf(choice: string): Arrival["owner"] {
  if (choice.startsWith(MEMBER)) return { member: choice.slice(MEMBER.length) };
  return choice === "new" ? "new" : null;
}

/** `absent` are the gradebook's students who have no row yet. */
export function Whose({ marking, absent }: { marking: Marking; absent: Arrival["student"][] }): JSX.Element {
  const { members, waiting } = marking.decided.class;
  const question = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    question.current?.scrollIntoView({ block: "nearest" });
  }, [marking.news]);
  const choices: [string, string][] = [
    ["", "Choose…"],
    ["new", "A new student"],
    ...members.map(({ student: { name } }): [string, string] => [MEMBER + name, name]),
    ...absent.map(({ name }, index): [string, string] => [ABSENT + index, `${name} (from the gradebook)`]),
  ];
  const change = (index: number, arrival: Arrival): void =>
    marking.changeClass({ waiting: waiting.with(index, arrival) });
  const withOwner = (arrival: Arrival, choice: string): Arrival => {
    const student = absent.find((_, index) => choice === ABSENT + index);
    return student ? { ...arrival, student, owner: "new" } : { ...arrival, owner: ownerOf(choice) };
  };
  const callTheRestNew = (): void =>
    marking.changeClass({ waiting: waiting.map((one) => ({ ...one, owner: one.owner ?? "new" })) });
  return (
    <fieldset ref={question} class="question whose">
      <legend aria-live="polite">Whose work is this?</legend>
      <p class="quiet">For a student who has a row, it takes the place of their files.</p>
      {waiting.map((arrival, index) => (
        <div key={index}>
          <Field
            label={arrival.work.entry}
            choices={choices}
            value={spelt(arrival.owner)}
            onInput={(choice) => change(index, withOwner(arrival, choice))}
          />
          {arrival.owner === "new" && (
            <Field
              label="Their name"
              value={arrival.student.name}
              onInput={(name) => change(index, { ...arrival, student: { ...arrival.student, name } })}
            />
          )}
        </div>
      ))}
      <div class="actions">
        <Button label="Take the work" isPrimary onClick={() => marking.takeWork()} />
        {waiting.filter(({ owner }) => owner === null).length > 1 && (
          <Button label="The rest are new students" onClick={callTheRestNew} />
        )}
        <Button label="Leave it out" onClick={() => marking.leaveOut()} />
      </div>
    </fieldset>
  );
}
