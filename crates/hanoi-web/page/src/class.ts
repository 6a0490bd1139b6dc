// The class in Check, and what becomes of work that is dropped after it.

import { isZip, naturally } from "../generated/hanoi_web.js";
import type { Item } from "./dropping";
import { fromDownload, fromLoose, isDownload, type Work } from "./submissions";
import type { TextFile } from "./types";

export interface Class {
  /** In natural order. No two have one name. */
  students: Work[];
  /** Work that could be one of theirs, until the teacher says whose it is. */
  waiting: Arrival[];
  /** What became of the last drop. */
  news: string;
}

export interface Arrival {
  work: Work;
  /** Whose it is: one of the class, a new student's, or not yet said. */
  owner: { student: string } | "new" | null;
}

export interface Delivery {
  students: Work[];
  /** The name of the folder or zip that they came in, if it is a class's. */
  title: string | null;
}

export const NO_CLASS: Class = { students: [], waiting: [], news: "" };

/** Whether two pieces of work are surely one student's. */
function isSameStudent(one: Work, other: Work, title: string | null): boolean {
  if (one.id && other.id) return one.id === other.id;
  return title !== null && one.student === other.student;
}

function likelyOwner(work: Work, present: Work[]): Work | undefined {
  const words = (text: string): string => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  const possible = present.filter((other) => !(other.id && work.id));
  const mentioned = possible.filter((other) => words(work.entry).includes(words(other.student)));
  return mentioned.length === 1 ? mentioned[0] : undefined;
}

/** Whether a folder or a zip that comes after the class is only one student's. */
function isOneStudents(name: string, inside: Work[], present: Work[]): boolean {
  const isNamed = present.some(
    ({ student }) => student.toLowerCase() === name.replace(/\.zip$/i, "").toLowerCase(),
  );
  const isStrayFile = (work: Work): boolean =>
    !work.id && work.files[0]?.path === work.entry && !likelyOwner(work, present);
  return isNamed || (present.length > 0 && isZip(name) && inside.every(isStrayFile));
}

/** Reads a drop. Throws a sentence if it holds no one's work. */
export async function delivery(items: Item[], present: Work[]): Promise<Delivery> {
  const only = items.length === 1 ? items.find(isDownload) : undefined;
  const inside = only ? await fromDownload(only) : [];
  const isClass = only && !isOneStudents(only.name, inside, present);
  const students = isClass ? inside : await fromLoose(items);
  if (students.length === 0) throw "There is no one's work in what was given.";
  return { students, title: isClass ? only.name : null };
}

/** Whether a student has these files, or has had them. */
function hasHad({ files, earlier }: Work, arrived: Work): boolean {
  const contents = (files: TextFile[]): string => JSON.stringify(files.map(({ name, text }) => [name, text]));
  return [files, ...earlier].map(contents).includes(contents(arrived.files));
}

function enrolled(present: Work[], added: Work[]): Work[] {
  const byName = new Map(present.map((one) => [one.student, one]));
  for (const work of added) {
    const name = work.student.trim() || work.entry;
    let student = name;
    for (let copy = 2; byName.has(student); copy++) student = `${name} (${copy})`;
    byName.set(student, { ...work, student });
  }
  return [...byName.values()].sort((one, other) => naturally(one.student, other.student));
}

/** Only the first drop, and work that is surely a new student's, need no question. */
export function withDelivery(before: Class, { students: arrived, title }: Delivery): Class {
  const { students } = before;
  if (students.length === 0) return { ...before, students: enrolled([], arrived), news: "" };
  const isDroppedAgain = title !== null && students.some(({ entry }) => entry.startsWith(`${title}/`));
  const added: Work[] = [];
  const asked: Arrival[] = [];
  for (const work of arrived) {
    const known = students.find((other) => isSameStudent(other, work, title));
    const likely = known ?? likelyOwner(work, students);
    if (known && hasHad(known, work)) continue;
    if (likely) asked.push({ work, owner: { student: likely.student } });
    else if (isDroppedAgain || (work.id && students.every(({ id }) => id))) added.push(work);
    else asked.push({ work, owner: null });
  }
  const isOutdated = ({ work }: Arrival): boolean =>
    arrived.some((newer) => isSameStudent(newer, work, title));
  const waiting = [...before.waiting.filter((arrival) => !isOutdated(arrival)), ...asked];
  const unchanged = arrived.length - added.length - asked.length;
  const news = `New students: ${added.length}. Waiting: ${waiting.length}. Seen before: ${unchanged}.`;
  return { students: enrolled(students, added), waiting, news };
}

function isOwnedBy({ owner }: Arrival, { student }: Work): boolean {
  return typeof owner === "object" && owner?.student === student;
}

/** Takes the waiting work that has an owner. What was set for a student stays. */
export function withAnswers({ students, waiting }: Class): Class {
  const mended = (before: Work): Work => {
    const own = waiting.filter((arrival) => isOwnedBy(arrival, before)).map(({ work }) => work);
    if (!own[0]) return before;
    const files = own.flatMap(({ files }) => files);
    return {
      ...before,
      entry: own[0].entry,
      files,
      earlier: [...before.earlier, before.files],
      trouble: files.length > 0 ? null : own[0].trouble,
      isLate: before.isLate || own.some(({ isLate }) => isLate),
      choices: { ...before.choices, file: null },
    };
  };
  const added = waiting.filter(({ owner }) => owner === "new").map(({ work }) => work);
  const rest = waiting.filter(({ owner }) => owner === null);
  return { students: enrolled(students.map(mended), added), waiting: rest, news: "" };
}

export function without({ students, waiting }: Class, removed: Work): Class {
  const forget = (arrival: Arrival): Arrival =>
    isOwnedBy(arrival, removed) ? { ...arrival, owner: null } : arrival;
  return { students: students.filter((one) => one !== removed), waiting: waiting.map(forget), news: "" };
}

/** The names of files that several students have. */
export function commonFiles(students: Work[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of students.flatMap(({ files }) => files))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].flatMap(([name, count]) => (count > 1 ? name : [])).sort(naturally);
}
