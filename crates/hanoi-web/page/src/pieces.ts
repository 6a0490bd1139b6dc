// Lays out a long list in pieces, so that input is heard between them.

import { useEffect, useState } from "preact/hooks";

/** How many of the items to show so far. It begins again for another list. */
export function useShownCount(items: unknown[], piece: number): number {
  const [last, setLast] = useState({ items, count: piece });
  const count = last.items === items ? last.count : piece;
  useEffect(() => {
    if (count >= items.length) return;
    const timer = setTimeout(() => setLast({ items, count: count + piece }));
    return () => clearTimeout(timer);
  }, [items, count]);
  return Math.min(count, items.length);
}
