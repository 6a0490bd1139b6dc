// What a class handed in: files from a drop or a chooser, each under its path.

import { readText } from "./files";

export interface Submission {
  name: string;
  text: string;
  /** Why the file could not be read. */
  refusal?: string;
  /** What this one calls the pegs, from A on. */
  names?: string[];
  /** How this one words a move. */
  template?: string;
}

/** Only Chromium gives handles. */
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle> };
type Found = [path: string, file: File | null];

const naturally = new Intl.Collator("en", { numeric: true });

/** What a file manager leaves in a folder is no student's work. */
function isClutter(path: string): boolean {
  const [, ...inside] = path.split("/");
  return inside.some(
    (part) => part.startsWith(".") || ["__MACOSX", "Thumbs.db", "desktop.ini"].includes(part),
  );
}

async function walk(entry: FileSystemEntry): Promise<Found[]> {
  const path = entry.fullPath.replace(/^\//, "");
  if (entry.isFile) {
    const file = new Promise<File | null>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(null)),
    );
    return [[path, await file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A reader gives a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[] | null>((resolve) =>
      reader.readEntries(resolve, () => resolve(null)),
    );
    if (batch === null) return [[path, null]];
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

async function walkHandle(handle: FileSystemHandle, path: string): Promise<Found[]> {
  try {
    if (handle.kind === "file") return [[path, await (handle as FileSystemFileHandle).getFile()]];
    const found: Found[] = [];
    for await (const inner of (handle as FileSystemDirectoryHandle).values())
      found.push(...(await walkHandle(inner, `${path}/${inner.name}`)));
    return found;
  } catch {
    return [[path, null]];
  }
}

function read(found: Found[]): Promise<Submission[]> {
  const one = async ([name, file]: Found): Promise<Submission> => {
    if (!file)
      return {
        name,
        text: "",
        refusal: 'The browser does not let the page read it. For a folder, try "Choose a folder".',
      };
    try {
      return { name, text: await readText(file) };
    } catch (why) {
      return { name, text: "", refusal: String(why) };
    }
  };
  return Promise.all(found.filter(([path]) => !isClutter(path)).map(one));
}

export function chosen(files: File[]): Promise<Submission[]> {
  return read(files.map((file) => [file.webkitRelativePath || file.name, file]));
}

export async function dropped({ items }: DataTransfer): Promise<Submission[]> {
  const find = (item: DroppedItem): Found[] | Promise<Found[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
    // Chromium lets a page that was opened from disk read a folder's handle, but not its entry.
    if (location.protocol === "file:" && item.getAsFileSystemHandle)
      return item.getAsFileSystemHandle().then((handle) => walkHandle(handle, entry.name));
    return walk(entry);
  };
  return read((await Promise.all([...items].map(find))).flat());
}

/** The names under which `added` has other work than `earlier`. */
export function replacedNames(earlier: Submission[], added: Submission[]): string[] {
  const texts = new Map(earlier.map(({ name, text }) => [name, text]));
  return added.filter(({ name, text }) => (texts.get(name) ?? text) !== text).map(({ name }) => name);
}

/** In natural order. A file that comes again takes the earlier one's place, unless it is the same. */
export function joined(earlier: Submission[], added: Submission[]): Submission[] {
  const byName = new Map(earlier.map((submission) => [submission.name, submission]));
  for (const submission of added) {
    const before = byName.get(submission.name);
    const isSame = before?.text === submission.text && before.refusal === submission.refusal;
    if (!isSame) byName.set(submission.name, submission);
  }
  return [...byName.values()].sort((one, other) => naturally.compare(one.name, other.name));
}
