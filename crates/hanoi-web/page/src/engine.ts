// Starts the engine, and names puzzles through it.

import init, * as wasm from "../generated/hanoi_web.js";
import type { Peg, Puzzle } from "./types";

export const PEGS: Peg[] = [..."ABCDEFGHI"];

export type PuzzleFields = Partial<Record<keyof Puzzle, string>>;

/** The compiled module is returned for the workers to share. */
export async function start(): Promise<WebAssembly.Module> {
  const text = atob((document.getElementById("module") as HTMLTemplateElement).content.textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "application/wasm" };
  const module = await WebAssembly.compileStreaming(new Response(unpacked, { headers }));
  await init({ module_or_path: module });
  return module;
}

export function randomSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] as bigint;
}

export function wholeNumber(name: string, text: string): number {
  if (!/^\d{1,9}$/.test(text.trim()))
    throw new Error(`The ${name} must be a whole number, not "${text.slice(0, 40)}".`);
  return Number(text);
}

/** Throws if the fields are no puzzle. Empty ones are left out. */
export function puzzleOf({ disks, pegs, rules, start, goal }: PuzzleFields): Puzzle {
  const fields = {
    disks: disks ? wholeNumber("disks", disks) : undefined,
    pegs: pegs ? wholeNumber("pegs", pegs) : undefined,
    rules: rules || undefined,
    start: start || undefined,
    goal: goal || undefined,
  };
  return JSON.parse(wasm.puzzle(JSON.stringify(fields)));
}

/** A tower as its peg, and any other position as it is. */
export function shortened(position: string): string {
  return new Set(position).size === 1 ? position.charAt(0) : position;
}

/** The fields that name a puzzle, with the usual start and goal left empty. */
export function fieldsOf({ disks, pegs, rules, start, goal }: Puzzle): PuzzleFields {
  const unless = (usual: Peg | undefined, position: string): string => (position === usual ? "" : position);
  return {
    disks: String(disks),
    pegs: String(pegs),
    rules,
    start: unless(PEGS[0], shortened(start)),
    goal: unless(PEGS[pegs - 1], shortened(goal)),
  };
}

export function daily(): Puzzle {
  const now = new Date();
  return JSON.parse(wasm.daily(now.getFullYear(), now.getMonth() + 1, now.getDate()));
}

export function method(): [string, string][] {
  return JSON.parse(wasm.method());
}

export function isSamePuzzle(one: Puzzle, other: Puzzle): boolean {
  return (["pegs", "rules", "start", "goal"] as const).every((field) => one[field] === other[field]);
}
