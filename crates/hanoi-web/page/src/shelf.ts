// The player's stored games: keeping them, what they come to, backing them up, and removing them.

import * as wasm from "../generated/hanoi_web.js";
import { Lane } from "./lane";
import { reasonOf } from "./reason";
import {
  change,
  games,
  hasFailed,
  latest,
  merged,
  order,
  putFirstInOrder,
  setLatest,
  storedGame,
} from "./storage";
import type { Puzzle, Survey, Unfinished } from "./types";

export const EMPTY: Survey = { bests: "[]", unfinished: [], spent: [] };
const reader = new Lane();

/** As JSON, the stored copies of a session's games. */
function copiesOf(session: wasm.Session): string {
  const ids = session.ids();
  return JSON.stringify(games((name) => ids.some((id) => name.startsWith(id))));
}

export function takeUp(session: wasm.Session): void {
  session.takeUp(copiesOf(session));
}

export function keep(session: wasm.Session): void {
  const copies = copiesOf(session);
  session.takeUp(copies);
  change(JSON.parse(session.keep(copies)));
}

/** The name under which the game in play is stored. */
export function nameOf(session: wasm.Session): string {
  return session.nameAmong(copiesOf(session));
}

export async function survey(): Promise<Survey> {
  const all = games();
  return Object.keys(all).length === 0 ? EMPTY : JSON.parse(await reader.run("survey", JSON.stringify(all)));
}

/** For a few games, which are not worth a worker. */
export function surveyOf(games: Record<string, string>): Survey {
  return JSON.parse(wasm.survey(JSON.stringify(games)));
}

/** Makes the game in play the one that a new tab, or a choice of its puzzle, resumes. */
export function markAsLastPlayed(session: wasm.Session): void {
  const name = nameOf(session);
  if (storedGame(name) === null) return;
  putFirstInOrder(name);
  setLatest(session.save());
}

/** The stored game to go on with when a puzzle is chosen. */
export function gameToResume(puzzle: Puzzle): string | null {
  const name = wasm.gameToResume(JSON.stringify(games()), order(), JSON.stringify(puzzle));
  return name === undefined ? null : storedGame(name);
}

export function backup(): string {
  return wasm.backup(JSON.stringify(games()));
}

/** The saved games in a file, if it is a backup. Throws if it is a damaged one. */
export function unpack(file: string): string[] | undefined {
  return wasm.unpack(file);
}

/** Adds one saved game to those that are stored. Throws if it does not open. */
export function adopt(saved: string): void {
  try {
    wasm.Session.load(saved, false, 0n).free();
  } catch (why) {
    throw new Error(`The saved game cannot be opened. ${reasonOf(why)}`);
  }
  change(merged([saved]).changes);
}

/** Adds games to those that are stored, and says how that went. */
export function restore(saved: string[]): string {
  const { changes, damaged } = merged(saved);
  change(changes);
  const added = Object.values(changes).filter((text) => text !== null).length;
  const skipped = damaged.length > 0 ? ` Damaged, and skipped: ${damaged.length}.` : "";
  const unstored = hasFailed()
    ? " Storage is blocked or full, so some last only until this page closes."
    : "";
  return `Games in the backup: ${saved.length}. New or further on than here: ${added}.${skipped}${unstored}`;
}

/** What was removed since the page opened, under the name of the first game of each removal. */
export const removed = new Map<string, { game: Unfinished | null; saved: string[] }>();

/** `game` is the unfinished one, if that is what goes. */
export function remove(names: string[], game: Unfinished | null): void {
  removed.set(names[0] as string, { game, saved: names.flatMap((name) => storedGame(name) ?? []) });
  change(Object.fromEntries(names.map((name) => [name, null])));
  const last = latest();
  // A new tab must not resume a removed game.
  if (last !== null && !wasm.isStored(JSON.stringify(games()), last)) setLatest(null);
}

export function bringBack(name: string): void {
  restore(removed.get(name)?.saved ?? []);
  removed.delete(name);
}
