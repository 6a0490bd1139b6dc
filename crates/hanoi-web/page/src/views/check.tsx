import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fieldsOf, type PuzzleFields, puzzleOf } from "../engine";
import type { Game } from "../game";
import { Gradebook } from "../parts/gradebook";
import { complete, PegNames } from "../parts/peg-names";
import { Verdict } from "../parts/verdict";
import { Field, FileButton, PuzzleForm } from "../parts/widgets";
import { chosen, dropped, joined, replacedNames, type Submission } from "../submissions";
import type { Marking, Puzzle } from "../types";

const NUMBERINGS: [string, string][] = [
  ["", "Infer"],
  ["0", "From 0"],
  ["1", "From 1"],
];

/** Takes files that are dropped anywhere, which the browser would open in place of the page. */
function useDrops(onDrop: (files: Promise<Submission[]>) => void): void {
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

function tried(fields: PuzzleFields): { puzzle?: Puzzle; mistake?: string } {
  try {
    return { puzzle: puzzleOf(fields) };
  } catch (why) {
    return { mistake: String(why) };
  }
}

export function Check({ game }: { game: Game }): JSX.Element | null {
  const [named, setNamed] = useState<PuzzleFields | null>(null);
  const [reading, setReading] = useState({ labels: "", names: [] as string[], template: "", strict: false });
  const [pasted, setPasted] = useState<Submission>({ name: "Pasted text", text: "" });
  const [files, setFiles] = useState<Submission[]>([]);
  const [replaced, setReplaced] = useState<string[]>([]);
  /** The file whose verdict is shown, or null for the pasted text. */
  const [shownName, setShownName] = useState<string | null>(null);
  const result = useRef<HTMLDivElement>(null);
  const hasPaste = pasted.text.trim() !== "";
  // The form follows the game in play only while there is nothing to regrade.
  const inPlay = useRef(game.screen.puzzle);
  if (files.length === 0 && !hasPaste) inPlay.current = game.screen.puzzle;
  const linked = game.linkedPuzzles.check;
  useLayoutEffect(() => linked && setNamed(fieldsOf(linked)), [linked]);

  const choose = ({ name }: Submission): void => {
    setShownName(name);
    requestAnimationFrame(() => result.current?.scrollIntoView({ block: "nearest" }));
  };
  const add = async (coming: Promise<Submission[]>): Promise<void> => {
    const added = joined([], await coming);
    setFiles((earlier) => {
      setReplaced(replacedNames(earlier, added));
      return joined(earlier, added);
    });
    if (added.length === 1) choose(added[0] as Submission);
    else if (added[0]) setShownName(added[0].name);
  };
  useDrops((coming) => {
    game.openDialog(null);
    game.show("check");
    add(coming);
  });
  useAskingBeforeLeaving(files.length > 0);
  if (game.tab !== "check") return null;

  const fields = named ?? fieldsOf(inPlay.current);
  const { puzzle, mistake } = tried(fields);
  game.deskPuzzle = puzzle;
  const markingOf = (answer: Submission): string | null => {
    if (!puzzle) return null;
    const names = complete(answer.names, puzzle) ?? complete(reading.names, puzzle) ?? [];
    const template = answer.template || reading.template;
    return JSON.stringify({ ...reading, puzzle, isNamed: named !== null, names, template } satisfies Marking);
  };
  const answer = files.find(({ name }) => name === shownName) ?? (hasPaste ? pasted : undefined);
  const marking = answer && markingOf(answer);
  const rename = (change: Partial<Submission>): void => {
    if (answer === pasted) setPasted({ ...pasted, ...change });
    else setFiles(files.map((file) => (file === answer ? { ...file, ...change } : file)));
  };
  const paste = (text: string): void => {
    setPasted({ ...pasted, text });
    setShownName(null);
  };
  const read = (change: Partial<typeof reading>): void => setReading({ ...reading, ...change });

  return (
    <section class="view desk" aria-label="Check">
      <div class="card form">
        <h2>Check a list of moves</h2>
        <p class="quiet">Nothing leaves this machine: the marking is done in this page.</p>
        <PuzzleForm fields={fields} onInput={setNamed}>
          <Field
            label="Peg numbers"
            choices={NUMBERINGS}
            value={reading.labels}
            onInput={(labels) => read({ labels })}
          />
          <label class="tick">
            <input
              type="checkbox"
              checked={reading.strict}
              onChange={(event) => read({ strict: event.currentTarget.checked })}
            />
            Moves only
          </label>
        </PuzzleForm>
        {puzzle && (
          <PegNames
            summary="Peg names and template for all answers"
            puzzle={puzzle}
            names={reading.names}
            template={reading.template}
            onInput={read}
          />
        )}
        <label class="field">
          <span>Paste an answer, or drop a class's files anywhere</span>
          <textarea
            rows={5}
            spellcheck={false}
            placeholder={"Move disk 1 from A to C\nA -> B\n…"}
            value={pasted.text}
            onInput={(event) => paste(event.currentTarget.value)}
          />
        </label>
        <div class="actions">
          <FileButton label="Choose files" takes="files" onFiles={(picked) => add(chosen(picked))} />
          <FileButton label="Choose a folder" takes="folder" onFiles={(picked) => add(chosen(picked))} />
        </div>
        <p class="refusal" role="alert">
          {mistake}
        </p>
        {files.length > 0 && replaced.length > 0 && (
          <p class="warning" role="status">
            Replaced by a different file of the same name: {replaced.join(", ")}. To keep both, choose a
            folder that holds them.
          </p>
        )}
        {files.length > 0 && (
          <Gradebook
            files={files}
            markingOf={markingOf}
            chosen={answer}
            onChoose={choose}
            onRemove={(removed) => setFiles(files.filter((file) => !removed.includes(file)))}
          />
        )}
      </div>
      {answer && marking && puzzle ? (
        <div ref={result} class="card result">
          <Verdict
            key={answer.name}
            answer={answer}
            marking={marking}
            onPuzzle={(own) => {
              game.deskPuzzle = own;
            }}
          >
            {(isUnreadable) => (
              <PegNames
                summary="Peg names and template in this answer"
                puzzle={puzzle}
                names={answer.names ?? []}
                template={answer.template ?? ""}
                isOpen={isUnreadable || answer.names !== undefined || answer.template !== undefined}
                onInput={rename}
              />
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
