// The class in Check, and what becomes of work that is dropped after it.

import { naturally } from "../generated/hanoi_web.js";
import type { Item } from "./dropping";
import { fromDownload, fromLoose, isDownload } from "./submissions";
import type { Submission } from "./types";

export interface Class {
  /** In natural order. No two have one name. */
  students: Submission[];
  /** Work that could be one of theirs, until the teacher says whose it is. */
  waiting: Arrival[];
  /** What became of the last drop. */
  news: string;
}

export interface Arrival {
  work: Submission;
  /** Whose it is: one of the class, a new student's, or not yet said. */
  owner: { student: string } | "new" | null;
}

export interface Delivery {
  students: Submission[];
  isDownload: boolean;
}

export const NO_CLASS: Class = { students: [], waiting: [], news: "" };

/** Reads a drop. Throws a sentence if it holds no one's work. */
export async function delivery(items: Item[], present: Submission[]): Promise<Delivery> {
  const [only] = items.length === 1 ? items : [];
  const isOneStudents = (name: string): boolean =>
    present.some(({ student }) => student.toLowerCase() === name.replace(/\.zip$/i, "").toLowerCase());
  const download = only && isDownload(only) && !isOneStudents(only.name) ? only : undefined;
  const students = await (download ? fromDownload(download) : fromLoose(items));
  if (students.length === 0) throw "There is no one's work in what was given.";
  return { students, isDownload: download !== undefined };
}

function hasSameFiles(one: Submission, other: Submission): boolean {
  const contents = ({ files, trouble }: Submission): string =>
    JSON.stringify([trouble, files.map(({ name, text }) => [name, text])]);
  return contents(one) === contents(other);
}

function likelyOwner({ student, entry }: Submission, present: Submission[]): Submission | undefined {
  const words = (text: string): string => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  const mentioned = present.filter((other) => words(entry).includes(words(other.student)));
  return present.find((other) => other.student === student) ?? (mentioned[1] ? undefined : mentioned[0]);
}

function enrolled(present: Submission[], added: Submission[]): Submission[] {
  const byName = new Map(present.map((one) => [one.student, one]));
  for (const work of added) {
    let student = work.student;
    for (let copy = 2; byName.has(student); copy++) student = `${work.student} (${copy})`;
    byName.set(student, { ...work, student });
  }
  return [...byName.values()].sort((one, other) => naturally(one.student, other.student));
}

/** Only the first drop, and the new names in a later download of the same class, need no question. */
export function withDelivery({ students, waiting }: Class, arrived: Delivery): Class {
  if (students.length === 0) return { students: enrolled([], arrived.students), waiting, news: "" };
  const namesakeOf = (work: Submission): Submission | undefined =>
    students.find(({ student }) => student === work.student);
  const isSameClass = arrived.isDownload && arrived.students.some(namesakeOf);
  const added: Submission[] = [];
  const asked: Arrival[] = [];
  for (const work of arrived.students) {
    const [namesake, likely] = [namesakeOf(work), likelyOwner(work, students)];
    const otherwise = arrived.isDownload && arrived.students.length > 1 ? "new" : null;
    if (isSameClass && !namesake) added.push(work);
    else if (!(isSameClass && namesake && hasSameFiles(namesake, work)))
      asked.push({ work, owner: likely ? { student: likely.student } : otherwise });
  }
  const unchanged = arrived.students.length - added.length - asked.length;
  const news = isSameClass ? `New: ${added.length}. Changed: ${asked.length}. Unchanged: ${unchanged}.` : "";
  return { students: enrolled(students, added), waiting: [...waiting, ...asked], news };
}

/** Takes the waiting work that has an owner. What was set for a student stays. */
export function withAnswers({ students, waiting }: Class): Class {
  const mended = (before: Submission): Submission => {
    const own = waiting.filter(({ owner }) => typeof owner === "object" && owner?.student === before.student);
    if (!own[0]) return before;
    const files = own.flatMap(({ work }) => work.files);
    const { entry, trouble } = own[0].work;
    const isLate = before.isLate || own.some(({ work }) => work.isLate);
    const choices = { ...before.choices, file: null };
    return { ...before, entry, files, trouble: files.length > 0 ? null : trouble, isLate, choices };
  };
  const added = waiting.filter(({ owner }) => owner === "new").map(({ work }) => work);
  const rest = waiting.filter(({ owner }) => owner === null);
  return { students: enrolled(students.map(mended), added), waiting: rest, news: "" };
}

export function without(now: Class, removed: Submission): Class {
  const forget = (arrival: Arrival): Arrival =>
    typeof arrival.owner === "object" && arrival.owner?.student === removed.student
      ? { ...arrival, owner: null }
      : arrival;
  return {
    students: now.students.filter((one) => one !== removed),
    waiting: now.waiting.map(forget),
    news: "",
  };
}
