// Starts the engine, and names puzzles through it.

import init, * as wasm from "../generated/hanoi_web.js";
import type { Puzzle } from "./types";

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
  if (!/^\d{1,9}$/.test(text.trim())) throw `The ${name} must be a whole number, not "${text.slice(0, 40)}".`;
  return Number(text);
}

/** Throws a sentence if the fields are no puzzle. Empty ones are left out. */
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

export function adapted(puzzle: Puzzle, fields: PuzzleFields): Puzzle {
  const { disks, pegs, rules } = puzzleOf({ disks: fields.disks, pegs: fields.pegs, rules: fields.rules });
  return JSON.parse(wasm.adapted(JSON.stringify(puzzle), disks, pegs, rules));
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
