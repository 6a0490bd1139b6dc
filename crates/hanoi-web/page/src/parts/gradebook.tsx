// A row for each file of a class, marked one after another.

import type { JSX } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import { gradebookHeader, refuse } from "../../generated/hanoi_web.js";
import { download } from "../files";
import { Lane } from "../lane";
import type { Submission } from "../submissions";
import type { Row } from "../types";
import { Button, FrameNote } from "./widgets";

const TYPING_PAUSE = 150;
const lane = new Lane();
/** Each file's row, and the settings that it was marked with. */
const marked = new WeakMap<Submission, { marking: string; row: Row }>();

interface Props {
  files: Submission[];
  /** A file's settings as JSON, or null while they have a mistake. */
  markingOf: (file: Submission) => string | null;
  chosen: Submission | undefined;
  onChoose: (file: Submission) => void;
  onRemove: (files: Submission[]) => void;
}

async function mark({ name, text, refusal }: Submission, marking: string): Promise<Row> {
  try {
    return JSON.parse(refusal ? refuse(name, refusal) : await lane.run("mark", marking, name, text));
  } catch (why) {
    return JSON.parse(refuse(name, String(why)));
  }
}

function total(rows: Row[]): string {
  const solved = rows.filter((row) => row.isSolved).length;
  const optimal = rows.filter((row) => row.verdict === "optimal").length;
  return `${solved} of ${rows.length} solved, ${optimal} in the fewest moves.`;
}

export function Gradebook({ files, markingOf, chosen, onChoose, onRemove }: Props): JSX.Element {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const rowOf = (file: Submission): Row | undefined => {
    const known = marked.get(file);
    return known?.marking === markingOf(file) ? known.row : undefined;
  };
  useEffect(() => {
    const markTheRest = async (): Promise<void> => {
      for (const file of files.filter((file) => !rowOf(file))) {
        const marking = markingOf(file);
        if (marking) marked.set(file, { marking, row: await mark(file, marking) });
        redraw();
      }
    };
    const timer = setTimeout(markTheRest, TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      lane.cancel();
    };
  }, [files, files.map(markingOf).join()]);

  const rows = files.flatMap((file) => rowOf(file) ?? []);
  const isDone = rows.length === files.length;
  // Excel reads a file as UTF-8 only if it begins with the mark.
  const save = (): void =>
    download("gradebook.csv", "text/csv", `\ufeff${gradebookHeader()}${rows.map((row) => row.csv).join("")}`);
  return (
    <>
      <p role="status">
        <b>{isDone ? total(rows) : `Marked ${rows.length} of ${files.length}…`}</b>
      </p>
      <ul class="rows answers" aria-label="Answers">
        {files.map((file) => (
          <li key={file.name} class="removable">
            <button
              type="button"
              aria-current={file === chosen ? "true" : undefined}
              onClick={() => onChoose(file)}
            >
              <bdi class="grow">{file.name}</bdi>
              <span class="quiet">{rowOf(file)?.moves}</span>
              <span class={`verdict ${rowOf(file)?.verdict}`}>{rowOf(file)?.verdict ?? "…"}</span>
            </button>
            <Button icon="close" label={`Remove ${file.name}`} isIconOnly onClick={() => onRemove([file])} />
          </li>
        ))}
      </ul>
      <div class="actions">
        {isDone && <Button label="Gradebook as CSV" onClick={save} />}
        <Button label="Remove the files" onClick={() => onRemove(files)} />
      </div>
      <FrameNote />
    </>
  );
}
