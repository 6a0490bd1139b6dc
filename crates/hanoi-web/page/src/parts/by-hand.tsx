// A student's mark, and how the teacher settles it by hand.

import type { JSX } from "preact";
import { NO_CHOICES } from "../marking";
import type { Choices, Member, Row } from "../types";
import { Button, Field } from "./widgets";

interface Props {
  member: Member;
  row: Row | undefined;
  maxScore: string | undefined;
  onChange: (change: Partial<Member>) => void;
}

function described({ score, pastedScore, comment, file, puzzle, goal, wording }: Choices): string {
  const all = [
    (score || pastedScore) && `the mark ${score || pastedScore}`,
    comment && `the comment "${comment}"`,
    file && `the file ${file}`,
    puzzle && `puzzle ${puzzle}`,
    goal && `the goal ${goal}`,
    wording.names.length > 0 && `the peg names ${wording.names.join(", ")}`,
    wording.template && `the template "${wording.template}"`,
  ];
  return all.filter(Boolean).join("; ") || "how it is read";
}

export function ByHand({ member: { choices, outdated }, row, maxScore, onChange }: Props): JSX.Element {
  const choose = (change: Partial<Choices>): void =>
    onChange({ choices: { ...choices, ...change }, outdated: null });
  const isPastedTextGone = choices.pasted === "" && choices.pastedScore !== "";
  return (
    <>
      {outdated && (
        <div class="question">
          <p>The work has changed since you decided this: {described(outdated)}.</p>
          <div class="actions">
            <Button label="Keep my decision" onClick={() => choose(outdated)} />
            <Button label="Drop it" onClick={() => choose(NO_CHOICES)} />
          </div>
        </div>
      )}
      {row?.toSettle && !outdated && <p class="warning">There is no mark yet. {row.toSettle}</p>}
      <div class="by-hand">
        <Field
          label={`Mark by hand, out of ${maxScore ?? "…"}`}
          placeholder={row?.score ?? ""}
          value={choices.score}
          onInput={(score) => choose({ score })}
        />
        <Field label="Comment" value={choices.comment} onInput={(comment) => choose({ comment })} />
      </div>
      <details open={choices.pasted !== "" || isPastedTextGone}>
        <summary>Text to mark in place of their files</summary>
        {isPastedTextGone && (
          <div class="actions">
            <p>
              The text that you pasted is not stored. It earned {choices.pastedScore}, and that mark holds
              while the puzzle and its rules stay the same.
            </p>
            <Button label="Mark their files instead" onClick={() => choose({ pastedScore: "" })} />
          </div>
        )}
        <label class="field">
          <span>Their moves, as from a PDF or a photo</span>
          <textarea
            rows={4}
            spellcheck={false}
            value={choices.pasted}
            onInput={(event) => choose({ pasted: event.currentTarget.value, pastedScore: "" })}
          />
        </label>
      </details>
    </>
  );
}
