// The browser's storage, as docs/browser.md describes it. The engine decides what goes where.
// Any access may throw, if storage is blocked or full.

import * as wasm from "../generated/hanoi_web.js";
import type { Desk } from "./desk";
import type { Tab } from "./link";
import type { Lesson, Merged } from "./types";

const GAMES = "hanoi:2:game:";
const LATEST = "hanoi:2:latest";
const ORDER = "hanoi:2:order";
const VISIT = "hanoi:2:visit:";
const VERSION_1 = { games: "hanoi:1:game:", latest: "hanoi:1:latest" };
/** The order is written at each change of game, so it has to stay small. */
const LONGEST_ORDER = 1000;

/** Saved games by their names. */
type Games = Record<string, string>;
/** Null removes a game. */
type Changes = Merged["changes"];

/** What a tab or a frame shows, and a reload comes back to. */
export interface Visit {
  saved: string;
  /** Whether storage had the game just so. */
  wasStored?: boolean;
  tab: Tab;
  lesson: Lesson | null;
  desk?: Desk;
}

function orElse<T>(fallback: T, access: () => T): T {
  try {
    return access();
  } catch {
    return fallback;
  }
}

function succeeds(access: () => void): boolean {
  return orElse(false, () => {
    access();
    return true;
  });
}

function under(prefix: string, isWanted: (name: string) => boolean = () => true): Games {
  const keys = orElse([], () => Object.keys(localStorage)).filter((key) => key.startsWith(prefix));
  const names = keys.map((key) => key.slice(prefix.length)).filter(isWanted);
  return Object.fromEntries(names.map((name) => [name, localStorage.getItem(prefix + name) ?? ""]));
}

/** The games that storage has refused. They stand in for its own until the page closes. */
const refused = new Map<string, string>();

export function hasFailed(): boolean {
  return refused.size > 0;
}

/** The stored games, and those that would be if there were room. */
export function games(isWanted: (name: string) => boolean = () => true): Games {
  return {
    ...under(GAMES, isWanted),
    ...Object.fromEntries([...refused].filter(([name]) => isWanted(name))),
  };
}

export function storedGame(name: string): string | null {
  return refused.get(name) ?? orElse(null, () => localStorage.getItem(GAMES + name));
}

/** False if there was no room. Removals come last, so that a failure loses nothing. */
function write(changes: Changes): boolean {
  return succeeds(() => {
    const entries = Object.entries(changes);
    for (const [name, text] of entries) if (text !== null) localStorage.setItem(GAMES + name, text);
    for (const [name, text] of entries) if (text === null) localStorage.removeItem(GAMES + name);
  });
}

/** Makes some changes, and tries again to store whatever was refused. */
export function change(changes: Changes): void {
  const isWritten = write(changes);
  for (const [name, text] of Object.entries(changes)) {
    if (isWritten || text === null) refused.delete(name);
    else refused.set(name, text);
  }
  if (isWritten && write(Object.fromEntries(refused))) refused.clear();
}

export function merged(saved: string[]): Merged {
  return JSON.parse(wasm.merge(JSON.stringify(games()), saved));
}

export function onOtherTabsGame(listener: (saved: string | null) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(GAMES)) return;
    // The other tab has taken the name of a game that was refused here.
    const own = refused.get(key.slice(GAMES.length));
    if (own && refused.delete(key.slice(GAMES.length))) change(merged([own]).changes);
    listener(newValue);
  });
}

/** The game last played in any tab, with those that undo leads back to. */
export function latest(): string | null {
  return orElse(null, () => localStorage.getItem(LATEST));
}

export function setLatest(saved: string | null): void {
  // An older game must not stand in for one that did not fit.
  if (saved === null || hasFailed() || !succeeds(() => localStorage.setItem(LATEST, saved)))
    succeeds(() => localStorage.removeItem(LATEST));
}

/** The order that storage has refused. It stands in for its own until the page closes. */
let refusedOrder: string[] | null = null;

/** The names of the games that were played last in any tab, the latest first. */
export function order(): string[] {
  return refusedOrder ?? orElse([], () => localStorage.getItem(ORDER)?.split(" ") ?? []);
}

export function putFirstInOrder(name: string): void {
  const before = order();
  if (before[0] === name) return;
  const names = [name, ...before.filter((other) => other !== name)].slice(0, LONGEST_ORDER);
  refusedOrder = succeeds(() => localStorage.setItem(ORDER, names.join(" "))) ? null : names;
}

/** The frames of one tab share its storage, so each keeps a name of its own in its history. */
let visitName: string = history.state?.visit ?? "";

export function lastVisit(): Visit | null {
  return orElse(null, () => JSON.parse(sessionStorage.getItem(VISIT + visitName) ?? "null"));
}

export function keepVisit(visit: Visit): boolean {
  visitName ||= String(crypto.getRandomValues(new Uint32Array(1))[0]);
  return succeeds(() => sessionStorage.setItem(VISIT + visitName, JSON.stringify(visit)));
}

/** Whether the page was reloaded during a visit, which then counts for more than its address. */
export function isVisitReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" && Boolean(history.state?.visit);
}

/** From here on, a reload comes back to the visit, and the address is this link or none. */
export function replaceLinkByVisit(link: string | null): void {
  succeeds(() => history.replaceState({ visit: visitName }, "", link ?? (location.hash ? "#" : undefined)));
}

/** Moves games of version 1 into version 2, and returns the one that this tab had in play. */
export function migrate(): string | null {
  const old = Object.entries(under(VERSION_1.games));
  if (old.length === 0) return null;
  const gameOf = (storage: Storage): string | null =>
    localStorage.getItem(storage.getItem(VERSION_1.latest) ?? "");
  const [own, last] = [gameOf(sessionStorage), gameOf(localStorage)];
  const { changes, damaged } = merged(old.map(([, text]) => text));
  const moved = old.filter((_, index) => !damaged.includes(index));
  const before = games();
  // The storage may be full, so the old form has to go before the new comes.
  for (const [name] of moved) localStorage.removeItem(VERSION_1.games + name);
  if (write(changes)) {
    if (last !== null) setLatest(last);
    localStorage.removeItem(VERSION_1.latest);
  } else {
    write(Object.fromEntries(Object.keys(changes).map((name) => [name, before[name] ?? null])));
    for (const [name, text] of moved) localStorage.setItem(VERSION_1.games + name, text);
  }
  return own ?? last;
}
