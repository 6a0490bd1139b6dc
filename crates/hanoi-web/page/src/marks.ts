// Marks the class in the background, whenever anything about it changes.

import { useEffect, useState } from "preact/hooks";
import { held } from "./delivery";
import { Lane } from "./lane";
import type { Marking } from "./marking";
import { reasonOf } from "./reason";
import type { Marks } from "./types";

const TYPING_PAUSE = 150;
const lane = new Lane();

export interface Marked {
  marks?: Marks;
  /** Whether the marks are those of the class as it is now. */
  isCurrent: boolean;
  trouble?: string;
}

/** The text that was pasted for a student is not stored, so what it earned is. */
function keepPastedScores(marking: Marking, { rows }: Marks): void {
  for (const { student, choices } of marking.decided.class.members) {
    const row = rows.find((row) => row.student === student.name);
    if (!row || choices.pasted.trim() === "") continue;
    const [pastedScore, pastedBasis] = [row.judgesScore ?? "", row.basis];
    if (choices.pastedScore !== pastedScore || choices.pastedBasis !== pastedBasis)
      marking.changeMember(student.name, { choices: { ...choices, pastedScore, pastedBasis } });
  }
}

/** `settings` are JSON, or null while they have a mistake. */
export function useMarks(marking: Marking, settings: string | null): Marked {
  const { decided, gradebook, hasClass } = marking;
  const [last, setLast] = useState<{ asked: unknown[]; marks?: Marks; trouble?: string }>({ asked: [] });
  const asked = [settings, decided, gradebook];
  useEffect(() => {
    if (!hasClass) setLast({ asked });
    if (settings === null || !hasClass) return;
    const course = JSON.stringify(gradebook === null ? null : { ...decided.upload, text: gradebook });
    const mark = async (): Promise<void> => {
      const members = JSON.stringify(decided.class);
      const marks: Marks = JSON.parse(
        await lane.run("mark", settings, members, held(), course, decided.isRightSheet),
      );
      setLast({ asked, marks });
      if (marking.decided === decided) keepPastedScores(marking, marks);
    };
    const timer = setTimeout(
      () => mark().catch((why) => setLast({ asked, trouble: reasonOf(why) })),
      TYPING_PAUSE,
    );
    return () => {
      clearTimeout(timer);
      lane.cancel();
    };
  }, asked);
  return { ...last, isCurrent: asked.every((value, index) => value === last.asked[index]) };
}
