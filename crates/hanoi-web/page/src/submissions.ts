// What a class handed in. The engine says who the students are, and which files are whose.

import { Download, isZip } from "../generated/hanoi_web.js";
import type { Found, Item } from "./dropping";
import { readText } from "./files";
import type { Choices, Enrolled, Submission, TextFile } from "./types";

const LARGEST_ZIP = 512 * 2 ** 20;
const UNOPENED = 'the browser does not let the page open it; for a folder, try "Choose a folder"';

/** `earlier` has the files that this work has replaced. */
export type Work = Submission & { earlier: TextFile[][] };

export const NO_CHOICES: Choices = { wording: { names: [], template: "" }, file: null, puzzle: null };

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

async function supply(download: Download, indexes: number[], found: Found[]): Promise<void> {
  let room = Download.largestWork();
  for (const index of indexes) {
    const file = found[index]?.[1];
    try {
      if (!file) throw UNOPENED;
      room -= file.size;
      download.supply(index, room < 0 ? undefined : await bytesOf(file));
    } catch {
      download.supply(index, undefined, UNOPENED);
    }
  }
}

async function filesOf(download: Download, student: number, root: string): Promise<TextFile[]> {
  const files: TextFile[] = [];
  for (const unpacked of download.work(student)) {
    const { name, path, bytes } = unpacked;
    unpacked.free();
    const text = await readText(new File([bytes as BlobPart], name));
    // One NUL gets the same verdict as a whole video, which is not worth holding.
    files.push({ name, path: root + path, text: text.includes("\0") ? "\0" : text });
  }
  return files;
}

async function studentsOf(download: Download, root: string, found: Found[] = []): Promise<Work[]> {
  const students: Work[] = [];
  for (const [place, { indexes, ...who }] of (JSON.parse(download.students()) as Enrolled[]).entries()) {
    const student = {
      ...who,
      entry: root + who.entry,
      files: [],
      earlier: [],
      trouble: null,
      choices: NO_CHOICES,
    };
    try {
      await supply(download, indexes, found);
      students.push({ ...student, files: await filesOf(download, place, root) });
    } catch (why) {
      students.push({ ...student, trouble: String(why) });
    }
  }
  download.free();
  return students;
}

/** Whether one thing alone is a whole class. */
export function isDownload({ name, found }: Item): boolean {
  return isZip(name) || found[0]?.[0] !== name;
}

/** The students of a folder or a zip. Throws a sentence if it cannot be opened. */
export async function fromDownload({ name, found }: Item): Promise<Work[]> {
  const [path, file] = found[0] as Found;
  if (path !== name) {
    const paths = found.map(([path]) => path.slice(name.length + 1));
    return studentsOf(Download.listed(name, paths), `${name}/`, found);
  }
  if (!file || file.size > LARGEST_ZIP) throw `${name} is larger than the limit, 512 MiB. Unzip it first.`;
  return studentsOf(Download.zipped(name, await bytesOf(file)), `${name}/`);
}

/** The students of things that stand side by side, as at the top of a download. */
export async function fromLoose(items: Item[]): Promise<Work[]> {
  // A download cannot have one name twice, so each further namesake goes into another.
  const layers: Found[][] = [];
  const times = new Map<string, number>();
  for (const { name, found } of items) {
    const layer = times.get(name) ?? 0;
    times.set(name, layer + 1);
    layers[layer] = (layers[layer] ?? []).concat(found);
  }
  const students: Work[] = [];
  for (const found of layers) {
    const paths = found.map(([path]) => path);
    students.push(...(await studentsOf(Download.listed("", paths), "", found)));
  }
  return students;
}
