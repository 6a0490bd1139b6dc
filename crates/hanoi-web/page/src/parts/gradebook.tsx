// A row for each student, marked one after another.

import type { JSX } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import { mark } from "../../generated/hanoi_web.js";
import { download } from "../files";
import { Lane } from "../lane";
import type { Work } from "../submissions";
import type { Question, Row } from "../types";
import { Button, FrameNote } from "./widgets";

const TYPING_PAUSE = 150;
const QUESTIONS: Record<Question, string> = { file: "which file?", puzzle: "which puzzle?" };
const lane = new Lane();
/** Each student's row, and the settings that it was marked with. */
const marked = new WeakMap<Work, { settings: string; row: Row }>();

interface Props {
  students: Work[];
  /** As JSON, or null while they have a mistake. */
  settings: string | null;
  chosen: Work | undefined;
  onChoose: (student: Work) => void;
  onRemove: (student: Work) => void;
  onRemoveAll: () => void;
}

async function rowFor(student: Work, settings: string): Promise<Row> {
  try {
    return JSON.parse(await lane.run("mark", settings, JSON.stringify(student)));
  } catch (why) {
    return JSON.parse(mark(settings, JSON.stringify({ ...student, files: [], trouble: String(why) })));
  }
}

function total(rows: Row[]): string {
  const solved = rows.filter((row) => row.isSolved).length;
  const optimal = rows.filter((row) => row.verdict === "optimal").length;
  return `${solved} of ${rows.length} solved, ${optimal} in the fewest moves.`;
}

function remarks({ isLate }: Work, row: Row | undefined): string {
  const all = [
    isLate && "late",
    row?.isHelped && "with help",
    row?.puzzleNumber && `puzzle ${row.puzzleNumber}`,
    row?.question ? QUESTIONS[row.question] : row && `${row.moves} ${row.moves === "1" ? "move" : "moves"}`,
  ];
  return all.filter(Boolean).join(", ");
}

export function Gradebook({
  students,
  settings,
  chosen,
  onChoose,
  onRemove,
  onRemoveAll,
}: Props): JSX.Element {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const rowOf = (student: Work): Row | undefined => {
    const known = marked.get(student);
    return known?.settings === settings ? known.row : undefined;
  };
  useEffect(() => {
    if (settings === null) return;
    const markTheRest = async (): Promise<void> => {
      for (const student of students.filter((student) => !rowOf(student))) {
        marked.set(student, { settings, row: await rowFor(student, settings) });
        redraw();
      }
    };
    const timer = setTimeout(markTheRest, TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      lane.cancel();
    };
  }, [students, settings]);

  const rows = students.flatMap((student) => rowOf(student) ?? []);
  const isDone = rows.length === students.length;
  // Excel reads a file as UTF-8 only if it begins with the mark.
  const save = (): void =>
    download(
      "gradebook.csv",
      "text/csv",
      `\ufeff${rows[0]?.csvHeader}${rows.map((row) => row.csv).join("")}`,
    );
  return (
    <>
      <p role="status">
        <b>{isDone ? total(rows) : `Marked ${rows.length} of ${students.length}…`}</b>
      </p>
      <ul class="rows answers" aria-label="Answers">
        {students.map((one) => (
          <li key={one.student} class="removable">
            <button
              type="button"
              aria-current={one === chosen ? "true" : undefined}
              onClick={() => onChoose(one)}
            >
              <bdi class="grow">{one.student}</bdi>
              <span class="quiet">{remarks(one, rowOf(one))}</span>
              <span class={`verdict ${rowOf(one)?.verdict}`}>{rowOf(one)?.verdict ?? "…"}</span>
            </button>
            <Button icon="close" label={`Remove ${one.student}`} isIconOnly onClick={() => onRemove(one)} />
          </li>
        ))}
      </ul>
      <div class="actions">
        {isDone && <Button label="Gradebook as CSV" onClick={save} />}
        <Button label="Remove the files" onClick={onRemoveAll} />
      </div>
      <FrameNote />
    </>
  );
}
