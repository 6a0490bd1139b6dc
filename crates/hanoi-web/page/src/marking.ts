// The class in Check while the page is open. Every change is stored as it is made.

import { deliver, isOneStudents, takeWork } from "../generated/hanoi_web.js";
import { forgetClass, type StoredClass, storeClass, storedClassOf } from "./class-storage";
import { asDownload, asLoose, gradebookIn } from "./delivery";
import type { Item } from "./dropping";
import { type PuzzleFields, randomSeed } from "./engine";
import { reasonOf } from "./reason";
import type { Order } from "./sheet";
import type { Choices, Class, Course, Delivered, Delivery, Member, Settings } from "./types";

export type Reading = Omit<Settings, "against">;

/** What was set. A puzzle that is not named is only the game that was in play. */
export type Assignment = { sheet: Order } | { puzzle: PuzzleFields; isNamed: boolean };

/** All that is stored of a class. */
export interface Decided {
  title: string;
  class: Class;
  /** Null until there is a class, which then stays with it. */
  assignment: Assignment | null;
  /** Whether the teacher has said so, where most answers fail at once. */
  isRightSheet: boolean;
  reading: Reading;
  upload: Omit<Course, "text">;
}

export const NO_CHOICES: Choices = {
  wording: { names: [], template: "" },
  labels: "",
  goal: "",
  file: "",
  puzzle: null,
  pasted: "",
  pastedScore: "",
  pastedBasis: "",
  score: "",
  comment: "",
};

const UNDECIDED: Decided = {
  title: "",
  class: { members: [], waiting: [], setAside: [] },
  assignment: null,
  isRightSheet: false,
  reading: { main: "", labels: "", strict: false, mustBeOptimal: false, wording: NO_CHOICES.wording },
  upload: { column: "", points: "" },
};

/** What has just happened, and what can be done about it. */
export interface News {
  text: string;
  offer?: { label: string; take: () => void };
}

export class Marking {
  decided = UNDECIDED;
  /** The text of the course's gradebook. */
  gradebook: string | null = null;
  news: News = { text: "" };
  isStored = true;
  onChange: () => void = () => {};
  private id = "";

  get hasClass(): boolean {
    return this.decided.class.members.length > 0;
  }

  decide(change: Partial<Decided>): void {
    this.decided = { ...this.decided, ...change };
    if (this.hasClass) this.isStored = storeClass(this.id, this.decided);
    this.onChange();
  }

  changeClass(change: Partial<Class>): void {
    this.decide({ class: { ...this.decided.class, ...change } });
  }

  changeMember(name: string, change: Partial<Member>): void {
    const changed = (member: Member): Member =>
      member.student.name === name ? { ...member, ...change } : member;
    this.changeClass({ members: this.decided.class.members.map(changed) });
  }

  /** Takes a drop. The first becomes a class with this assignment, unless it is a stored class's. */
  async add(dropped: Item[] | Promise<Item[]>, assignment: Assignment): Promise<void> {
    this.tell("Reading the files…");
    try {
      const items: Item[] = [];
      for (const item of await dropped) {
        const gradebook = await gradebookIn(item);
        if (gradebook === null) items.push(item);
        else this.gradebook = gradebook;
      }
      if (items.length > 0) await this.addWork(items, assignment);
      else this.tell(this.hasClass ? "" : "That is the course's gradebook. Now drop the class's download.");
    } catch (why) {
      this.tell(reasonOf(why));
    }
  }

  private async addWork(items: Item[], assignment: Assignment): Promise<void> {
    const download = await asDownload(items);
    if (!this.hasClass) return this.begin(download ?? (await asLoose(items)), assignment);
    if (download === null) return this.tell(this.deliver(await asLoose(items)));
    if (!isOneStudents(JSON.stringify(this.decided.class), JSON.stringify(download)))
      return this.tell(this.deliver(download));
    const news = this.deliver(await asLoose(items));
    const take = (): void => {
      const waiting = this.decided.class.waiting.filter(({ work }) => work.entry !== download.title);
      this.changeClass({ waiting });
      this.tell(this.deliver(download));
    };
    this.tell(news, download.arrivals.length > 1 ? { label: "It holds several students", take } : undefined);
  }

  private begin(delivery: Delivery, assignment: Assignment): void {
    const stored = storedClassOf(delivery);
    const afresh = (before: Decided): void => {
      this.id = String(randomSeed());
      const title = delivery.title ?? delivery.arrivals[0]?.work.entry ?? "";
      this.decided = { ...before, title, assignment };
      this.tell(this.deliver(delivery));
    };
    const before = this.decided;
    if (stored === undefined) {
      afresh(before);
      return;
    }
    const { id, changed, ...decided } = stored;
    [this.id, this.decided] = [id, decided];
    this.deliver(delivery);
    const day = new Date(changed).toLocaleDateString(undefined, { dateStyle: "long" });
    this.tell(`You marked this class on ${day}. Its puzzles and your decisions are back.`, {
      label: "Mark it as a new class",
      take: () => afresh(before),
    });
  }

  /** Returns what became of it. */
  private deliver(delivery: Delivery): string {
    if (delivery.arrivals.length === 0) throw new Error("There is no one's work in what was given.");
    const after: Delivered = JSON.parse(
      deliver(JSON.stringify(this.decided.class), JSON.stringify(delivery)),
    );
    this.decide({ class: after.class });
    return after.news;
  }

  /** Takes the waiting work that has an owner. */
  takeWork(): void {
    this.decide({ class: JSON.parse(takeWork(JSON.stringify(this.decided.class))) });
    this.tell("");
  }

  leaveOut(): void {
    const { waiting, setAside } = this.decided.class;
    this.changeClass({ waiting: [], setAside: [...setAside, ...waiting.map(({ work }) => work)] });
    const take = (): void => {
      this.changeClass({ waiting, setAside });
      this.tell("");
    };
    this.tell("The waiting work is left out.", { label: "Undo", take });
  }

  /** Gives a row to a student of the course who handed nothing in here, as for work on paper. Returns its name. */
  enrol(student: Member["student"]): string | undefined {
    const before = new Set(this.decided.class.members.map(({ student }) => student.name));
    const work = { entry: "", files: [], trouble: "Nothing of theirs was dropped here." };
    // Work that waits is not taken along unasked.
    const { waiting } = this.decided.class;
    this.changeClass({ waiting: [{ student, work, owner: "new" }] });
    this.takeWork();
    this.changeClass({ waiting });
    return this.decided.class.members.map(({ student }) => student.name).find((name) => !before.has(name));
  }

  /** Empties Check. What is stored stays. */
  close(): void {
    const undo = this.empty();
    this.tell("The class is closed. Dropping it again brings back your decisions.", undo);
  }

  forget(): void {
    forgetClass(this.id);
    const undo = this.empty();
    this.tell("The class is forgotten.", undo);
  }

  forgetStored({ id, changed: _, ...decided }: StoredClass): void {
    forgetClass(id);
    const take = (): void => {
      storeClass(id, decided);
      this.tell("");
    };
    this.tell("The class is forgotten.", { label: "Undo", take });
  }

  private empty(): News["offer"] {
    const { id, decided, gradebook } = this;
    [this.decided, this.gradebook, this.isStored] = [UNDECIDED, null, true];
    const take = (): void => {
      [this.id, this.gradebook] = [id, gradebook];
      this.decide(decided);
      this.tell("");
    };
    return { label: "Undo", take };
  }

  private tell(text: string, offer?: News["offer"]): void {
    this.news = { text, offer };
    this.onChange();
  }
}
