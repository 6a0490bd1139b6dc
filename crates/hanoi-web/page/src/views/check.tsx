import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { useAssignment } from "../assignment";
import { chosen, type Item, useDrops } from "../dropping";
import type { Game } from "../game";
import { type Assignment, Marking, NO_CHOICES } from "../marking";
import { type Marked, useMarks } from "../marks";
import { AssignmentForm } from "../parts/assignment";
import { ByHand } from "../parts/by-hand";
import { AnswerChoices } from "../parts/choices";
import { HandBack } from "../parts/hand-back";
import { Rows } from "../parts/rows";
import { StoredClasses } from "../parts/stored-classes";
import { Verdict } from "../parts/verdict";
import { Whose } from "../parts/whose";
import { Button, Field, FileButton } from "../parts/widgets";
import { sheetName } from "../sheet";
import type { Choices, Settings, Work } from "../types";

const NO_WORK: Work = { entry: "", files: [], trouble: null };

function useAskingBeforeLeaving(isWanted: boolean): void {
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault();
    if (isWanted) addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [isWanted]);
}

export function Check({ game }: { game: Game }): JSX.Element | null {
  const marking = useMemo(() => new Marking(), []);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  marking.onChange = redraw;
  const [paste, setPaste] = useState(NO_CHOICES);
  /** The student whose verdict is shown, or null for the pasted text. */
  const [shownName, setShownName] = useState<string | null>(null);
  const result = useRef<HTMLDivElement>(null);
  const hasPaste = paste.pasted.trim() !== "";
  const { assignment, other, assign, leaveSheet, against, puzzles, trouble } = useAssignment(
    game,
    marking,
    hasPaste,
  );
  const { reading } = marking.decided;
  const settings = against ? JSON.stringify({ ...reading, against } satisfies Settings) : null;
  const marked = useMarks(marking, settings);

  const choose = (student: string): void => {
    setShownName(student);
    requestAnimationFrame(() => result.current?.scrollIntoView({ block: "nearest" }));
  };
  // A lone answer is shown at once, and its row then pushes it down.
  const hasMarks = marked.marks !== undefined;
  useLayoutEffect(() => {
    if (marking.decided.class.members.length === 1) result.current?.scrollIntoView({ block: "nearest" });
  }, [hasMarks]);
  const add = async (items: Item[] | Promise<Item[]>, against: Assignment = assignment): Promise<void> => {
    const isFirst = !marking.hasClass;
    await marking.add(items, against);
    const [first, second] = isFirst ? marking.decided.class.members : [];
    if (first && second) setShownName(first.student.name);
    else if (first) choose(first.student.name);
  };
  useDrops((items) => {
    game.openDialog(null);
    const isForPrintedSheet = game.tab === "print" && !marking.hasClass;
    if (isForPrintedSheet) game.markSheet();
    else game.show("check");
    add(items, isForPrintedSheet ? { sheet: game.desk.printed } : assignment);
  });
  useAskingBeforeLeaving(!marking.isStored);
  if (game.tab !== "check") return null;

  game.deskPuzzle = puzzles[0];
  const { members } = marking.decided.class;
  const member = members.find(({ student, isRemoved }) => student.name === shownName && !isRemoved);
  const { work, choices } = member ?? { work: NO_WORK, choices: paste };
  const setChoices = (choices: Choices): void => {
    if (member) marking.changeMember(member.student.name, { choices });
    else setPaste(choices);
  };
  const setText = (pasted: string): void => {
    setPaste(pasted === "" ? NO_CHOICES : { ...paste, pasted });
    setShownName(null);
  };

  return (
    <section class="view desk" aria-label="Check">
      <div class="card form">
        <h2>Check a list of moves</h2>
        <p class="quiet">Nothing leaves this machine: the marking is done in this page.</p>
        <AssignmentForm
          assignment={assignment}
          puzzle={puzzles[0]}
          reading={reading}
          onAssign={assign}
          onLeaveSheet={leaveSheet}
          onRead={(reading) => marking.decide({ reading })}
        />
        {other && (
          <div class="question">
            <p>
              This class stays with the puzzles above. You also opened{" "}
              {"sheet" in other ? `the worksheet with ${sheetName(other.sheet)}` : "another puzzle"}.
            </p>
            <Button label="Mark the class against that" onClick={() => assign(other)} />
          </div>
        )}
        <label class="field">
          <span>Paste an answer, or drop a class's download anywhere</span>
          <textarea
            rows={marking.hasClass ? 2 : 5}
            spellcheck={false}
            placeholder={"Move disk 1 from A to C\nA -> B\n…"}
            value={paste.pasted}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <div class="actions">
          <FileButton label="Choose files" takes="files" onFiles={(picked) => add(chosen(picked))} />
          <FileButton label="Choose a folder" takes="folder" onFiles={(picked) => add(chosen(picked))} />
        </div>
        <p class="refusal" role="alert">
          {trouble}
        </p>
        <p role="status">{marking.news.text}</p>
        {marking.news.offer && (
          <div class="actions">
            <Button label={marking.news.offer.label} onClick={marking.news.offer.take} />
          </div>
        )}
        {marking.hasClass ? (
          <TheClass marking={marking} marked={marked} chosen={shownName} onChoose={choose} />
        ) : (
          <StoredClasses marking={marking} />
        )}
      </div>
      {(member || hasPaste) && settings ? (
        <div ref={result} class="card result">
          <Verdict
            key={member?.student.name}
            student={member?.student.name}
            answer={JSON.stringify([work, choices])}
            settings={settings}
            onPuzzle={(own) => {
              game.deskPuzzle = own;
            }}
          >
            {(checked) => (
              <>
                <AnswerChoices
                  work={work}
                  choices={choices}
                  checked={checked}
                  puzzles={puzzles}
                  onChange={setChoices}
                />
                {member && (
                  <ByHand
                    member={member}
                    row={marked.marks?.rows.find(({ student }) => student === shownName)}
                    maxScore={marked.marks?.maxScore}
                    onChange={(change) => marking.changeMember(member.student.name, change)}
                  />
                )}
              </>
            )}
          </Verdict>
        </div>
      ) : (
        <div class="card blank">
          <p class="quiet">
            The verdict appears here, with the move at fault and a replay. Sentences, pairs, tables, JSON,
            Word files, a program's output and saved games are all read.
          </p>
        </div>
      )}
    </section>
  );
}

interface ClassProps {
  marking: Marking;
  marked: Marked;
  chosen: string | null;
  onChoose: (student: string) => void;
}

function TheClass({ marking, marked, chosen, onChoose }: ClassProps): JSX.Element {
  const { reading } = marking.decided;
  const shared = marked.marks?.commonFiles ?? [];
  return (
    <>
      {!marking.isStored && (
        <p class="warning" role="alert">
          The browser does not let the page store your decisions, so they last only while it is open.
        </p>
      )}
      {marking.decided.class.waiting.length > 0 && (
        <Whose marking={marking} absent={marked.marks?.upload?.absent ?? []} />
      )}
      {shared.length > 0 && (
        <Field
          label="For all who have it, mark the file"
          choices={[["", "That holds a list"], ...shared.map((name): [string, string] => [name, name])]}
          value={reading.main}
          onInput={(main) => marking.decide({ reading: { ...reading, main } })}
        />
      )}
      <Rows marking={marking} marked={marked} chosen={chosen} onChoose={onChoose} />
      {marked.marks && (
        <HandBack marking={marking} marks={marked.marks} isCurrent={marked.isCurrent} onChoose={onChoose} />
      )}
      <div class="actions">
        <Button label="Close the class" onClick={() => marking.close()} />
        <Button label="Forget the class" onClick={() => marking.forget()} />
      </div>
    </>
  );
}
