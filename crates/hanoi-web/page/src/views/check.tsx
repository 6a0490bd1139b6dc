import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type PuzzleFields, puzzleOf } from "../engine";
import { download, readText } from "../files";
import { Lane } from "../lane";
import { Gradually } from "../parts/gradually";
import { type Answer, Verdict } from "../parts/verdict";
import { Button, Field, FileButton, PuzzleForm } from "../parts/widgets";
import type { Checked, Marking, Puzzle } from "../types";

const NUMBERINGS: [string, string][] = [
  ["", "Infer"],
  ["0", "From 0"],
  ["1", "From 1"],
];
const TYPING_PAUSE = 150;
const [marker, exporter] = [new Lane(), new Lane()];

/** The puzzle in play, until the form is changed. */
function fieldsOf({ disks, pegs, rules, start, goal }: Puzzle): PuzzleFields {
  const isAll = (position: string, peg: number): boolean =>
    position === String.fromCharCode(65 + peg).repeat(disks);
  return {
    disks: String(disks),
    pegs: String(pegs),
    rules,
    start: isAll(start, 0) ? "" : start,
    goal: isAll(goal, pegs - 1) ? "" : goal,
  };
}

export function Check({ isShown, puzzle }: { isShown: boolean; puzzle: Puzzle }): JSX.Element | null {
  const [changed, setChanged] = useState<PuzzleFields | null>(null);
  const [reading, setReading] = useState({ labels: "", names: "", strict: false });
  const [pasted, setPasted] = useState("");
  const [files, setFiles] = useState<Answer[]>([]);
  const [verdicts, setVerdicts] = useState<Checked[]>([]);
  const [chosen, setChosen] = useState(0);
  const [trouble, setTrouble] = useState("");
  const answers = useMemo(
    () => (pasted.trim() ? [{ name: "Pasted text", text: pasted }, ...files] : files),
    [pasted, files],
  );
  const fields = changed ?? fieldsOf(puzzle);
  let [marking, mistake] = ["", ""];
  try {
    if (isShown) marking = JSON.stringify({ puzzle: puzzleOf(fields), ...reading } satisfies Marking);
  } catch (why) {
    mistake = String(why);
  }

  useEffect(() => {
    setVerdicts([]);
    if (!marking) return;
    const mark = async (): Promise<void> => {
      const found: Checked[] = [];
      for (const { text } of answers) {
        found.push(JSON.parse(await marker.run("check", marking, text, false)));
        setVerdicts([...found]);
      }
    };
    const timer = setTimeout(() => mark().catch((why) => setTrouble(String(why))), TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      marker.cancel();
    };
  }, [marking, answers]);
  if (!isShown) return null;

  const add = async (added: File[]): Promise<void> => {
    const read = await Promise.allSettled(
      added.map(async (file) => ({ name: file.name, text: await readText(file) })),
    );
    const good = read.flatMap((file) => (file.status === "fulfilled" ? [file.value] : []));
    setTrouble(read.flatMap((file) => (file.status === "rejected" ? [file.reason] : [])).join(" "));
    setFiles((earlier) => [...earlier, ...good].sort((one, other) => one.name.localeCompare(other.name)));
  };
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    add([...event.dataTransfer.files]);
  };
  const exportGradebook = async (): Promise<void> => {
    const [names, texts] = [answers.map(({ name }) => name), answers.map(({ text }) => text)];
    // Excel reads a file as UTF-8 only if it begins with the mark.
    download("gradebook.csv", "text/csv", `\ufeff${await exporter.run("gradebook", marking, names, texts)}`);
  };
  const read = (change: Partial<typeof reading>): void => {
    setTrouble("");
    setReading({ ...reading, ...change });
  };
  const answer = answers[chosen] ?? answers[0];

  return (
    <section
      class="view desk"
      aria-label="Check"
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <div class="card form">
        <Gradually atOnce={3}>
          <h2>Check a list of moves</h2>
          <p class="quiet">Nothing leaves this machine: the marking is done in this page.</p>
          <PuzzleForm fields={fields} onInput={setChanged}>
            <Field
              label="Peg numbers"
              choices={NUMBERINGS}
              value={reading.labels}
              onInput={(labels) => read({ labels })}
            />
            <Field
              label="Peg names"
              placeholder="oak,elm,ash"
              value={reading.names}
              onInput={(names) => read({ names })}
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
          <label class="field">
            <span>Paste an answer, or drop a class's files here</span>
            <textarea
              rows={5}
              spellcheck={false}
              placeholder={"Move disk 1 from A to C\nA -> B\n…"}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
          </label>
          <div class="actions">
            <FileButton label="Choose files" isMultiple onFiles={add} />
            {answers.length > 0 && marking && (
              <Button label="Gradebook as CSV" onClick={() => exportGradebook().catch(setTrouble)} />
            )}
            {files.length > 0 && <Button label="Remove the files" onClick={() => setFiles([])} />}
          </div>
          <p class="refusal" role="alert">
            {mistake || trouble}
          </p>
          {answers.length > 0 && (
            <Answers answers={answers} verdicts={verdicts} chosen={answer} onChoose={setChosen} />
          )}
        </Gradually>
      </div>
      {answer && marking ? (
        <Verdict answer={answer} marking={marking} />
      ) : (
        <div class="card blank">
          <p class="quiet">
            The verdict appears here, with the line at fault and a replay. Sentences, pairs, tables, JSON, a
            program's output and saved games are all read.
          </p>
        </div>
      )}
    </section>
  );
}

interface AnswersProps {
  answers: Answer[];
  verdicts: Checked[];
  chosen: Answer | undefined;
  onChoose: (index: number) => void;
}

function Answers({ answers, verdicts, chosen, onChoose }: AnswersProps): JSX.Element {
  return (
    <ul class="rows answers" aria-label="Answers">
      {answers.map((answer, index) => (
        <li key={index}>
          <button
            type="button"
            aria-current={answer === chosen ? "true" : undefined}
            onClick={() => onChoose(index)}
          >
            <bdi class="grow">{answer.name}</bdi>
            <span class="quiet">{verdicts[index]?.moves}</span>
            <span class={`verdict ${verdicts[index]?.verdict}`}>{verdicts[index]?.verdict ?? "…"}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
