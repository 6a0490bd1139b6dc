// The fields for how an answer is written: what it calls its pegs, and how it words a move.

import type { ComponentChildren, JSX } from "preact";
import { PEGS, shortened } from "../engine";
import type { Puzzle, Wording } from "../types";
import { Field } from "./widgets";

const ROLES = ["Start peg", "Spare peg", "Peg", "Goal peg"];

export const NUMBERINGS: [string, string][] = [
  ["", "Infer"],
  ["0", "From 0"],
  ["1", "From 1"],
];

interface Props {
  summary: string;
  puzzle: Puzzle;
  wording: Wording;
  isOpen?: boolean;
  onInput: (wording: Wording) => void;
  /** Further fields. */
  children?: ComponentChildren;
}

export function PegNames({
  summary,
  puzzle,
  wording: { names, template },
  isOpen,
  onInput,
  children,
}: Props): JSX.Element {
  const [start, goal] = [shortened(puzzle.start), shortened(puzzle.goal)];
  const roleOf = (peg: string): string => {
    if (peg === start) return "Start peg";
    if (peg === goal) return "Goal peg";
    return start.length === 1 && goal.length === 1 ? "Spare peg" : "Peg";
  };
  const pegs = PEGS.slice(0, puzzle.pegs).map((peg, index) => ({ peg, index, role: roleOf(peg) }));
  const change = (changed: number, name: string): void =>
    onInput({ template, names: pegs.map(({ index }) => (index === changed ? name : (names[index] ?? ""))) });
  return (
    <details open={isOpen}>
      <summary>{summary}</summary>
      <div class="fields">
        {pegs
          .toSorted((one, other) => ROLES.indexOf(one.role) - ROLES.indexOf(other.role))
          .map(({ peg, index, role }) => (
            <Field
              key={peg}
              label={`${role} (${peg})`}
              value={names[index]}
              onInput={(name) => change(index, name)}
            />
          ))}
      </div>
      <Field
        label="Template"
        value={template}
        placeholder="Disk {disk} leaves {from} for {to}"
        onInput={(template) => onInput({ names, template })}
      />
      {children}
    </details>
  );
}
