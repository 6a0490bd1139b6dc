// Reads what a class handed in. The engine says who the students are, and which files are whose.

import { Download, isGradebook, isWord, isZip } from "../generated/hanoi_web.js";
import type { Found, Item } from "./dropping";
import { readText } from "./files";
import { reasonOf } from "./reason";
import type { Arrival, Delivery, Enrolled, HeldFile } from "./types";

const LARGEST_ZIP = 512 * 2 ** 20;
const UNOPENED = 'the browser does not let the page open it; for a folder, try "Choose a folder"';

let store = new Uint8Array(0);
let used = 0;

/** What every file says that was dropped since the page was loaded. A class has their places in it. */
export function held(): Uint8Array {
  return store.subarray(0, used);
}

function hold(bytes: Uint8Array): HeldFile["bytes"] {
  const start = used;
  if (start + bytes.length > store.length) {
    const before = held();
    store = new Uint8Array(2 * start + bytes.length);
    store.set(before);
  }
  store.set(bytes, start);
  used += bytes.length;
  return { start, end: used };
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

async function asUtf8(name: string, bytes: Uint8Array): Promise<Uint8Array> {
  const text = await readText(new File([bytes as BlobPart], name));
  // One NUL gets the same verdict as a whole video, which is not worth holding.
  return new TextEncoder().encode(text.includes("\0") ? "\0" : text);
}

async function supply(download: Download, indexes: number[], found: Found[]): Promise<void> {
  let room = Download.largestWork();
  for (const index of indexes) {
    const file = found[index]?.[1];
    room -= file?.size ?? 0;
    const bytes = file && room >= 0 ? await bytesOf(file).catch(() => undefined) : undefined;
    download.supply(index, bytes, bytes || room < 0 ? undefined : UNOPENED);
  }
}

async function filesOf(download: Download, student: number): Promise<HeldFile[]> {
  const files: HeldFile[] = [];
  for (const unpacked of download.work(student)) {
    const { name, numberedName = null, path, checksum, bytes } = unpacked;
    unpacked.free();
    const readable = isWord(name) ? bytes : await asUtf8(name, bytes);
    files.push({ name, numberedName, path, checksum, bytes: hold(readable) });
  }
  return files;
}

async function arrivalsOf(download: Download, found: Found[] = []): Promise<Arrival[]> {
  const arrivals: Arrival[] = [];
  for (const [place, { student, indexes }] of (JSON.parse(download.students()) as Enrolled[]).entries()) {
    const work: Arrival["work"] = { entry: student.entry, files: [], trouble: null };
    await supply(download, indexes, found);
    try {
      work.files = await filesOf(download, place);
    } catch (why) {
      work.trouble = reasonOf(why);
    }
    arrivals.push({ student, work, owner: null });
  }
  download.free();
  return arrivals;
}

/** A folder or a zip that was dropped alone, read as a whole class. */
export async function asDownload([item, other]: Item[]): Promise<Delivery | null> {
  if (!item?.found[0] || other) return null;
  const { name, found } = item;
  const [path, file] = item.found[0];
  if (path !== name) {
    const paths = found.map(([path]) => path.slice(name.length + 1));
    return { arrivals: await arrivalsOf(Download.listed(name, paths), found), title: name };
  }
  if (!isZip(name)) return null;
  if (!file || file.size > LARGEST_ZIP)
    throw new Error(`${name} is larger than the limit, 512 MiB. Unzip it first.`);
  return { arrivals: await arrivalsOf(Download.zipped(name, await bytesOf(file))), title: name };
}

/** Things that stand side by side, as at the top of a download. */
export async function asLoose(items: Item[]): Promise<Delivery> {
  // A download cannot have one name twice, so each further namesake goes into another.
  const layers: Found[][] = [];
  const times = new Map<string, number>();
  for (const { name, found } of items) {
    const layer = times.get(name) ?? 0;
    times.set(name, layer + 1);
    layers[layer] = (layers[layer] ?? []).concat(found);
  }
  const arrivals: Arrival[] = [];
  for (const found of layers)
    arrivals.push(...(await arrivalsOf(Download.loose(found.map(([path]) => path)), found)));
  return { arrivals, title: null };
}

/** The text of a course's gradebook, or null for anything else. */
export async function gradebookIn({ name, found }: Item): Promise<string | null> {
  const [path, file] = found[0] ?? [];
  if (!file || path !== name || !/\.csv$/i.test(name)) return null;
  const text = await readText(file);
  // Reading drops a byte-order mark. The file that goes back must have one if this has.
  const [first = 0] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const hasMark = [0xef, 0xfe, 0xff].includes(first);
  return isGradebook(text) ? (hasMark ? "\ufeff" : "") + text : null;
}
