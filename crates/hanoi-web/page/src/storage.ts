// Where games are kept, as docs/browser.md describes. Any access may throw, if storage is blocked.

const GAMES = "hanoi:1:game:";
const LATEST = "hanoi:1:latest";

export interface Kept {
  key: string;
  text: string;
}

function orElse<T>(fallback: T, access: () => T): T {
  try {
    return access();
  } catch {
    return fallback;
  }
}

export class Shelf {
  /** By game id: the key that this tab may replace, and what it last held. */
  private claims = new Map<string, Kept>();

  all(): Kept[] {
    const keys = orElse([], () => Object.keys(localStorage)).filter((key) => key.startsWith(GAMES));
    return keys.map((key) => ({ key, text: localStorage.getItem(key) ?? "" }));
  }

  /** The saved copies of any game whose id occurs in a saved game. */
  copies(saved: string): string[] {
    const isCopy = ({ key }: Kept): boolean => saved.includes(key.slice(GAMES.length, GAMES.length + 16));
    return this.all().flatMap((kept) => (isCopy(kept) ? [kept.text] : []));
  }

  /** The game that this tab last had, or else the one that any tab last saved. */
  latest(): Kept | null {
    return orElse(null, () => {
      const key = sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST);
      const text = key === null ? null : localStorage.getItem(key);
      return key === null || text === null ? null : { key, text };
    });
  }

  claim(id: string, kept: Kept): void {
    this.claims.set(id, kept);
  }

  /** False if it could not be kept. Another tab's line of play is never replaced. */
  keep(id: string, text: string): boolean {
    return orElse(false, () => {
      const claim = this.claims.get(id);
      const isFree = (key: string): boolean => [null, text].includes(localStorage.getItem(key));
      let key = GAMES + id;
      if (claim && localStorage.getItem(claim.key) === claim.text) key = claim.key;
      else for (let copy = 2; !isFree(key); copy++) key = `${GAMES}${id}-${copy}`;
      localStorage.setItem(key, text);
      this.claims.set(id, { key, text });
      for (const storage of [localStorage, sessionStorage]) storage.setItem(LATEST, key);
      return true;
    });
  }

  /** Whether keeping a game would only update this tab's own copy. */
  isOwn(id: string): boolean {
    const claim = this.claims.get(id);
    return claim !== undefined && orElse(false, () => localStorage.getItem(claim.key) === claim.text);
  }
}
