// The teacher's decisions in the browser's storage: see "Marking decisions" in docs/browser.md.

import { likeness, withoutWork } from "../generated/hanoi_web.js";
import type { Decided } from "./marking";
import type { Delivery } from "./types";

const PREFIX = "hanoi:class:1:";

export interface StoredClass extends Decided {
  id: string;
  /** When it was last changed, in ISO 8601. */
  changed: string;
}

/** Returns whether the browser took it. */
export function storeClass(id: string, decided: Decided): boolean {
  const bare = JSON.parse(withoutWork(JSON.stringify(decided.class)));
  const stored: StoredClass = { ...decided, class: bare, id, changed: new Date().toISOString() };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

export function forgetClass(id: string): void {
  if (storedClasses().some((stored) => stored.id === id)) localStorage.removeItem(PREFIX + id);
}

function read(key: string): StoredClass[] {
  try {
    const stored: StoredClass = JSON.parse(localStorage.getItem(key) ?? "");
    return [{ ...stored, class: JSON.parse(withoutWork(JSON.stringify(stored.class))) }];
  } catch {
    // What cannot be read is left as it is.
    return [];
  }
}

/** The latest comes first. */
export function storedClasses(): StoredClass[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap(read).sort((one, other) => other.changed.localeCompare(one.changed));
  } catch {
    // The browser forbids storage.
    return [];
  }
}

/** The stored class that a drop belongs to, if any. */
export function storedClassOf(delivery: Delivery): StoredClass | undefined {
  const dropped = JSON.stringify(delivery);
  const ranked = storedClasses().map((stored) => ({
    stored,
    known: likeness(JSON.stringify(stored.class), dropped),
  }));
  return ranked.filter(({ known }) => known > 0).sort((one, other) => other.known - one.known)[0]?.stored;
}
