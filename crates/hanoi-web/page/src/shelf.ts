// The player's stored games as a whole: what they come to, backing them up, and removing them.

import * as wasm from "../generated/hanoi_web.js";
import { isSamePuzzle } from "./engine";
import { Lane } from "./lane";
import { allGames, change, latest, merged, setLatest, storedGame } from "./storage";
import type { Puzzle, Survey } from "./types";

const reader = new Lane();

export async function survey(): Promise<Survey> {
  const games = allGames();
  if (Object.keys(games).length === 0) return { bests: "[]", unfinished: [], spent: [] };
  return JSON.parse(await reader.run("survey", JSON.stringify(games)));
}

/** For a few games, which are not worth a worker. */
export function surveyOf(games: Record<string, string>): Survey {
  return JSON.parse(wasm.survey(JSON.stringify(games)));
}

export function unfinishedGameOf(puzzle: Puzzle): string | null {
  const likely = Object.entries(allGames()).filter(([, text]) => text.includes(`"${puzzle.start}"`));
  const { unfinished } = surveyOf(Object.fromEntries(likely));
  const found = unfinished.find((game) => isSamePuzzle(game.puzzle, puzzle));
  return found ? storedGame(found.name) : null;
}

export function backup(): string {
  return wasm.backup(JSON.stringify(allGames()));
}

/** The saved games in a file, if it is a backup. Throws a sentence if it is a damaged one. */
export function unpack(file: string): string[] | undefined {
  return wasm.unpack(file);
}

/** Adds games to those that are stored, and says how that went. Throws a sentence if not all fit. */
export function restore(saved: string[]): string {
  const { changes, damaged } = merged(saved);
  if (!change(changes)) throw "Not all games were restored: the browser's storage is blocked or full.";
  const added = Object.values(changes).filter((text) => text !== null).length;
  const skipped = damaged.length > 0 ? ` Damaged, and skipped: ${damaged.length}.` : "";
  return `Games in the backup: ${saved.length}. New or further on than here: ${added}.${skipped}`;
}

export function remove(names: string[]): void {
  const last = latest();
  const lastGame = last === null ? null : JSON.parse(last);
  // A new tab must not resume it.
  if (names.some((name) => name.startsWith(lastGame?.games[lastGame.current].id))) setLatest(null);
  change(Object.fromEntries(names.map((name) => [name, null])));
}
