// What was dropped or chosen: files, and folders with all that is in them.

import { useEffect, useRef } from "preact/hooks";

/** A folder's path ends in a slash. It has no file, and nor has what the browser would not open. */
export type Found = [path: string, file: File | null];

/** One thing that was dropped. Its own name begins each of its paths. */
export interface Item {
  name: string;
  found: Found[];
}

/** Only Chromium gives handles. */
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle> };

async function walk(entry: FileSystemEntry, path: string): Promise<Found[]> {
  if (entry.isFile) {
    const file = new Promise<File | null>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(null)),
    );
    return [[path, await file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[][] = [[[`${path}/`, null]]];
  // A reader gives a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[] | null>((resolve) =>
      reader.readEntries(resolve, () => resolve(null)),
    );
    if (batch === null) return [[path, null]];
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map((inner) => walk(inner, `${path}/${inner.name}`)))));
  }
}

async function walkHandle(handle: FileSystemHandle, path: string): Promise<Found[]> {
  try {
    if (handle.kind === "file") return [[path, await (handle as FileSystemFileHandle).getFile()]];
    const found: Found[][] = [[[`${path}/`, null]]];
    for await (const inner of (handle as FileSystemDirectoryHandle).values())
      found.push(await walkHandle(inner, `${path}/${inner.name}`));
    return found.flat();
  } catch {
    return [[path, null]];
  }
}

function loose(file: File): Item {
  return { name: file.name, found: [[file.name, file]] };
}

export function chosen(files: File[]): Item[] {
  const [folder] = files[0]?.webkitRelativePath.split("/") ?? [];
  if (!folder) return files.map(loose);
  return [{ name: folder, found: files.map((file) => [file.webkitRelativePath, file]) }];
}

async function dropped({ items }: DataTransfer): Promise<Item[]> {
  const find = async (item: DroppedItem): Promise<Item[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [loose(file)] : [];
    // Chromium lets a page that was opened from disk read a folder's handle, but not its entry.
    const handle = location.protocol === "file:" ? await item.getAsFileSystemHandle?.() : undefined;
    const found = await (handle ? walkHandle(handle, entry.name) : walk(entry, entry.name));
    return [{ name: entry.name, found }];
  };
  return (await Promise.all([...items].map(find))).flat();
}

/** Takes files that are dropped anywhere, which the browser would open in place of the page. */
export function useDrops(onDrop: (items: Promise<Item[]>) => void): void {
  const latest = useRef(onDrop);
  latest.current = onDrop;
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") latest.current(dropped(event.dataTransfer));
    };
    addEventListener("dragover", take);
    addEventListener("drop", take);
  }, []);
}
