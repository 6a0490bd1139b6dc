import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Class, commonFiles, delivery, NO_CLASS, withDelivery, without } from "../class";
import { chosen, dropped, type Item } from "../dropping";
import { fieldsOf, type PuzzleFields, puzzleOf } from "../engine";
import type { Game } from "../game";
import { Assignment, type Reading } from "../parts/assignment";
import { AnswerChoices } from "../parts/choices";
import { Gradebook } from "../parts/gradebook";
import { Verdict } from "../parts/verdict";
import { Whose } from "../parts/whose";
import { Field, FileButton } from "../parts/widgets";
import { useSheet } from "../sheet";
import { NO_CHOICES, type Work } from "../submissions";
import type { Against, Choices, Puzzle, Settings } from "../types";

function pasteOf(text: string, choices: Choices): Work {
  const files = [{ name: "", path: "", text }];
  return {
    student: "Pasted text",
    isLate: false,
    entry: "",
    files,
    id: null,
    earlier: [],
    trouble: null,
    choices,
  };
}

/** Takes files that are dropped anywhere, which the browser would open in place of the page. */
function useDrops(onDrop: (items: Promise<Item[]>) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") onDrop(dropped(event.dataTransfer));
    };
    addEventListener("dragover", take);
    addEventListener("drop", take);
  }, []);
}

function useAskingBeforeLeaving(isWanted: boolean): void {
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault();
    if (isWanted) addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [isWanted]);
}

/** What answers are judged against, unless the form has a mistake or a sheet is still being drawn. */
function useAgainst(
  game: Game,
  fields: PuzzleFields,
): { against?: Against; puzzles: Puzzle[]; trouble?: string } {
  const { checked, marked } = game.desk;
  const { sheet, trouble } = useSheet(marked);
  const puzzles = sheet?.puzzles.map(({ puzzle }) => puzzle) ?? [];
  if (marked) return { against: sheet && { sheet: puzzles }, puzzles, trouble };
  try {
    const puzzle = puzzleOf(fields);
    return { against: checked ? { named: puzzle } : { inPlay: puzzle }, puzzles: [puzzle] };
  } catch (why) {
    return { puzzles, trouble: String(why) };
  }
}

export function Check({ game }: { game: Game }): JSX.Element | null {
  const [reading, setReading] = useState<Reading>({
    main: "",
    labels: "",
    strict: false,
    wording: NO_CHOICES.wording,
  });
  const [pasted, setPasted] = useState(pasteOf("", NO_CHOICES));
  const [now, setClass] = useState<Class>(NO_CLASS);
  /** The student whose verdict is shown, or null for the pasted text. */
  const [shownName, setShownName] = useState<string | null>(null);
  const result = useRef<HTMLDivElement>(null);
  const present = useRef(now.students);
  present.current = now.students;
  const text = pasted.files[0]?.text ?? "";
  const hasPaste = text.trim() !== "";
  // The form follows the game in play only while there is nothing to regrade.
  const inPlay = useRef(game.screen.puzzle);
  if (now.students.length === 0 && !hasPaste) inPlay.current = game.screen.puzzle;
  const fields = game.desk.checked ?? fieldsOf(inPlay.current);
  const { against, puzzles, trouble } = useAgainst(game, fields);

  const choose = ({ student }: Work): void => {
    setShownName(student);
    requestAnimationFrame(() => result.current?.scrollIntoView({ block: "nearest" }));
  };
  const add = async (items: Item[] | Promise<Item[]>): Promise<void> => {
    setClass((before) => ({ ...before, news: "Reading the files…" }));
    try {
      const arrived = await delivery(await items, present.current);
      const [first, second] = present.current.length === 0 ? arrived.students : [];
      setClass((before) => withDelivery(before, arrived));
      if (first && second) setShownName(first.student);
      else if (first) choose(first);
    } catch (why) {
      setClass((before) => ({ ...before, news: String(why) }));
    }
  };
  useDrops((items) => {
    game.openDialog(null);
    if (game.tab === "print") game.markSheet();
    else game.show("check");
    add(items);
  });
  useAskingBeforeLeaving(now.students.length > 0);
  if (game.tab !== "check") return null;

  game.deskPuzzle = puzzles[0];
  const shared = commonFiles(now.students);
  const settings = against ? JSON.stringify({ ...reading, against } satisfies Settings) : null;
  const answer = now.students.find(({ student }) => student === shownName) ?? (hasPaste ? pasted : undefined);
  const setChoices = (choices: Choices): void => {
    if (answer === pasted) setPasted({ ...pasted, choices });
    else
      setClass({ ...now, students: now.students.map((one) => (one === answer ? { ...one, choices } : one)) });
  };
  // What was set for a paste goes when all of it is replaced.
  const beforePaste = ({ selectionStart, selectionEnd, value }: HTMLTextAreaElement): void => {
    if (selectionEnd - selectionStart >= value.trim().length) setPasted(pasteOf(value, NO_CHOICES));
  };
  const paste = (text: string): void => {
    setPasted(({ choices }) => pasteOf(text, choices));
    setShownName(null);
  };

  return (
    <section class="view desk" aria-label="Check">
      <div class="card form">
        <h2>Check a list of moves</h2>
        <p class="quiet">Nothing leaves this machine: the marking is done in this page.</p>
        <Assignment game={game} fields={fields} puzzle={puzzles[0]} reading={reading} onInput={setReading} />
        <label class="field">
          <span>Paste an answer, or drop a class's download anywhere</span>
          <textarea
            rows={5}
            spellcheck={false}
            placeholder={"Move disk 1 from A to C\nA -> B\n…"}
            value={text}
            onBeforeInput={(event) => beforePaste(event.currentTarget)}
            onInput={(event) => paste(event.currentTarget.value)}
          />
        </label>
        <div class="actions">
          <FileButton label="Choose files" takes="files" onFiles={(picked) => add(chosen(picked))} />
          <FileButton label="Choose a folder" takes="folder" onFiles={(picked) => add(chosen(picked))} />
        </div>
        <p class="refusal" role="alert">
          {trouble}
        </p>
        <p role="status">{now.news}</p>
        {now.waiting.length > 0 && <Whose now={now} onChange={setClass} />}
        {shared.length > 0 && (
          <Field
            label="For all who have it, mark the file"
            choices={[["", "That holds a list"], ...shared.map((name): [string, string] => [name, name])]}
            value={reading.main}
            onInput={(main) => setReading({ ...reading, main })}
          />
        )}
        {now.students.length > 0 && (
          <Gradebook
            students={now.students}
            settings={settings}
            chosen={answer}
            onChoose={choose}
            onRemove={(student) => setClass(without(now, student))}
            onRemoveAll={() => {
              setClass(NO_CLASS);
              setReading({ ...reading, main: "" });
            }}
          />
        )}
      </div>
      {answer && settings ? (
        <div ref={result} class="card result">
          <Verdict
            key={answer === pasted ? null : answer.student}
            answer={answer}
            settings={settings}
            onPuzzle={(own) => {
              game.deskPuzzle = own;
            }}
          >
            {(checked) => (
              <AnswerChoices answer={answer} checked={checked} puzzles={puzzles} onChange={setChoices} />
            )}
          </Verdict>
        </div>
      ) : (
        <div class="card blank">
          <p class="quiet">
            The verdict appears here, with the move at fault and a replay. Sentences, pairs, tables, JSON, a
            program's output and saved games are all read.
          </p>
        </div>
      )}
    </section>
  );
}
