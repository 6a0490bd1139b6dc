// A row for each student.

import type { JSX } from "preact";
import type { Marking } from "../marking";
import type { Marked } from "../marks";
import { Button } from "./widgets";

interface Props {
  marking: Marking;
  marked: Marked;
  chosen: string | null;
  onChoose: (student: string) => void;
}

export function Rows({
  marking,
  marked: { marks, isCurrent, trouble },
  chosen,
  onChoose,
}: Props): JSX.Element {
  const rows = new Map(marks?.rows.map((row) => [row.student, row]));
  return (
    <>
      <p role="status">
        <b>{isCurrent ? (marks?.total ?? trouble) : "Marking…"}</b>
      </p>
      {marks?.doubtsTheSheet && (
        <div class="question" role="alert">
          <p>
            Most answers fail within their first moves, so they have no marks yet. Is this the sheet that the
            class was given? Compare it with the line at the top of a student's page, since another seed or
            another number of puzzles gives other puzzles.
          </p>
          <Button label="It is the right sheet" onClick={() => marking.decide({ isRightSheet: true })} />
        </div>
      )}
      {marks?.remarks.map((remark) => (
        <p key={remark} class="warning">
          {remark}
        </p>
      ))}
      <ul class="rows answers" aria-label="Answers">
        {marking.decided.class.members.map(({ student: { name }, isRemoved }) => {
          const row = rows.get(name);
          const toggle = (): void => marking.changeMember(name, { isRemoved: !isRemoved });
          return (
            <li key={name} class="removable">
              <button
                type="button"
                disabled={isRemoved}
                aria-current={name === chosen ? "true" : undefined}
                onClick={() => onChoose(name)}
              >
                <span class="who">
                  <bdi>{name}</bdi> <span class="quiet">{isRemoved ? "removed" : row?.remarks}</span>
                </span>
                {!isRemoved && (
                  <span class={`verdict ${row?.score === null ? "undefined" : row?.verdict}`}>
                    {row?.verdict ?? "…"}
                  </span>
                )}
              </button>
              <Button
                icon={isRemoved ? "undo" : "close"}
                label={isRemoved ? `Put back ${name}` : `Remove ${name}`}
                isIconOnly
                onClick={toggle}
              />
            </li>
          );
        })}
      </ul>
    </>
  );
}
