// The page's one game: which view shows it, when it is kept, and how links and files reach it.

import { Session } from "../generated/hanoi_web.js";
import { describeChange } from "./announcing";
import { daily, isSamePuzzle, puzzleOf, randomSeed } from "./engine";
import { type LessonLink, lessonFor, readLink } from "./link";
import { Player } from "./player";
import * as shelf from "./shelf";
import * as storage from "./storage";
import type { Command, Progress, Puzzle, Screen, Survey, Tab } from "./types";

export type Dialog = "new" | "ladder" | "more" | "help";

const UNSAVED =
  "This game is not being saved: the browser's storage is blocked or full. Export it, or remove games under Puzzles.";
/** A timer set for midnight would be late by as long as the machine has slept. */
const DATE_CHECK = 20_000;

export class Game {
  player: Player;
  tab: Tab = "play";
  dialog: Dialog | null = null;
  stored: Survey = { bests: "[]", unfinished: [], spent: [] };
  today: Puzzle = daily();
  /** What a screen reader is told of the last move. */
  announcement = "";
  warning = "";
  /** Counts the puzzles that the player chose. After each, the keys belong to the board. */
  choices = 0;
  /** The puzzle that Check or Print shows. */
  deskPuzzle: Puzzle | undefined;
  /** The puzzles that links have named for those two. */
  linkedPuzzles: Partial<Record<Tab, Puzzle>> = {};
  onChange: () => void = () => {};
  private knownProgress: Progress | null = null;
  /** The view of a link whose scramble is still being drawn. */
  private linkedTab: Tab | null = null;
  /** The place that a link names, until the solution is shown. */
  private linkedLesson: LessonLink | null = null;

  constructor() {
    this.player = this.drive(Session.begin(JSON.stringify(puzzleOf({})), randomSeed()));
    const [migrated, visit] = [storage.migrate(), storage.lastVisit()];
    const saved = visit?.saved ?? migrated ?? storage.latest();
    if (saved !== null) this.load(saved);
    if (visit) this.tab = visit.tab;
    if (visit?.lesson) this.player.apply({ learn: visit.lesson });
    else if (this.tab === "learn" && this.caution === null) this.watch();
    this.followLink();
    // A frame must not take the focus from its page by loading.
    this.choices = 0;
    this.watchClock();
    this.readShelf();
    addEventListener("hashchange", () => this.followLink());
    addEventListener("pagehide", () => this.leave());
    document.addEventListener("visibilitychange", () => this.noteVisibility());
    storage.onOtherTabsGame((saved) => this.noteOtherTab(saved));
    setInterval(() => this.lookAtDate(), DATE_CHECK);
  }

  get screen(): Screen {
    return this.player.screen;
  }

  get progress(): Progress {
    this.knownProgress ??= JSON.parse(this.player.session.progress()) as Progress;
    return this.knownProgress;
  }

  /** What Learn says instead of showing the solution, if that would cost the player something. */
  get caution(): string | null {
    const { isHelped, isSolved, watching } = this.screen;
    if (watching || isSolved || isHelped || !this.player.session.isWorthKeeping()) return null;
    return "Seeing the solution counts as help, so this game would set no personal best.";
  }

  /** A lesson waits behind Check and Print, and ends only in Play. */
  show(tab: Tab): void {
    if (tab === this.tab) return;
    this.tab = tab;
    this.player.apply("putBack");
    this.player.steer(tab === "play" ? "stop" : "pause");
    if (tab === "play") this.linkedLesson = null;
    if (tab === "learn" && !this.screen.watching && this.caution === null) this.watch();
    this.watchClock();
  }

  openDialog(dialog: Dialog | null): void {
    if (this.screen.isScrambling) this.player.apply("dismiss");
    if (dialog === "new") this.player.apply("acknowledge");
    if (dialog === "ladder") this.readShelf();
    this.dialog = dialog;
    this.watchClock();
  }

  /** Shows the solution, paused at its beginning or where a link said. */
  watch(): void {
    const lesson = lessonFor(this.screen.puzzle, this.linkedLesson);
    this.linkedLesson = null;
    this.player.apply({ learn: lesson });
  }

  takeOver(): void {
    // In Learn, the game that this may begin would open its own lesson.
    this.tab = "play";
    this.player.steer("takeOver");
    if (this.screen.watching) this.tab = "learn";
    this.watchClock();
  }

  /** Begins a puzzle that the player picked. */
  choose(command: Command): void {
    this.choices++;
    this.player.apply(command);
  }

  chooseDaily(): void {
    this.lookAtDate();
    const isInPlay = isSamePuzzle(this.today, this.screen.puzzle) && !this.screen.isSolved;
    const begun = isInPlay ? null : shelf.unfinishedGameOf(this.today);
    this.choices++;
    if (begun !== null) this.resume(begun);
    else if (isInPlay) this.openDialog(null);
    else this.player.apply({ begin: [this.today, "off"] });
  }

  /** Goes on with a saved game, in Play. */
  resume(saved: string): void {
    this.keepTime();
    this.show("play");
    if (this.load(saved)) this.keep();
    this.choices++;
    this.openDialog(null);
    this.readShelf();
  }

  /** Restores a backup, or goes on with a saved game. Throws a sentence if that fails. */
  import(file: string): void {
    const backup = shelf.unpack(file);
    if (backup) {
      this.player.say(shelf.restore(backup));
      this.openDialog(null);
      this.readShelf();
    } else {
      storage.change(storage.merged([file]).changes);
      this.resume(file);
    }
  }

  remove(names: string[]): void {
    shelf.remove(names);
    this.readShelf();
    if (this.warning) this.keep();
  }

  /** If the game does not load, says why and leaves the one in play alone. */
  private load(saved: string): boolean {
    try {
      const session = Session.load(saved, storage.copiesOf(saved), randomSeed());
      session.recall(this.stored.bests);
      this.player.close();
      this.player = this.drive(session);
      this.announcement = "";
      this.knownProgress = null;
      return true;
    } catch (why) {
      this.player.refuse(`The saved game cannot be opened. ${why}`);
      return false;
    }
  }

  private drive(session: Session): Player {
    return new Player(session, (before) => this.changed(before));
  }

  private watchClock(): void {
    const isInView = !document.hidden && this.dialog === null && ["play", "learn"].includes(this.tab);
    this.player.setInView(isInView);
    this.player.refresh();
    this.onChange();
  }

  private noteVisibility(): void {
    this.watchClock();
    if (document.hidden) this.leave();
    else this.lookAtDate();
  }

  private lookAtDate(): void {
    const today = daily();
    if (isSamePuzzle(today, this.today)) return;
    this.today = today;
    this.onChange();
  }

  private followLink(): void {
    try {
      if (location.hash.length > 1) this.goTo(location.hash);
    } catch (why) {
      this.show("play");
      this.player.refuse(`This link cannot be used. ${why}`);
    }
    if (this.keepVisit()) storage.replaceLinkByVisit();
  }

  private goTo(hash: string): void {
    const { puzzle, isDaily, scramble, tab, lesson } = readLink(hash);
    const isInPlay = puzzle && scramble === "off" && isSamePuzzle(puzzle, this.screen.puzzle);
    const resumes = isInPlay && !this.screen.isSolved && tab !== "learn";
    // A puzzle that is too large to play throws here, before anything has changed.
    if (puzzle) Session.begin(JSON.stringify(puzzle), 0n).free();
    this.show("play");
    if (isDaily && tab === "play") this.chooseDaily();
    else if (puzzle && !resumes) this.player.apply({ begin: [puzzle, scramble] });
    if (puzzle && scramble === "off") this.linkedPuzzles[tab] = puzzle;
    this.linkedLesson = lesson;
    if (this.screen.isScrambling) this.linkedTab = tab;
    else this.show(tab);
  }

  private changed(before: Screen): void {
    const screen = this.screen;
    const isNewGame = screen.id !== before.id;
    if (this.player.session.takeUnsaved()) this.keep();
    else if (isNewGame) this.keepVisit();
    if (screen === before) return;
    if (screen.watching || before.watching) this.announcement = "";
    else if (screen.letters !== before.letters) this.announcement = describeChange(before, screen);
    if (isNewGame || screen.isSolved !== before.isSolved) this.knownProgress = null;
    if (isNewGame && this.dialog !== null) this.openDialog(null);
    if (isNewGame && this.tab === "learn") this.watch();
    if (this.linkedTab && !screen.isScrambling) {
      const tab = this.linkedTab;
      this.linkedTab = null;
      if (isNewGame) this.show(tab);
      else this.linkedLesson = null;
    }
    this.onChange();
  }

  private keep(): void {
    const { session, screen } = this.player;
    const isKept = storage.change(JSON.parse(session.keep(storage.copiesOf(screen.id))));
    if (session.isWorthKeeping()) storage.setLatest(session.save());
    this.warning = isKept ? "" : UNSAVED;
    this.keepVisit();
    this.onChange();
  }

  /** The time since the last move is worth saving, unless another tab has played since. */
  private keepTime(): void {
    const { session, screen } = this.player;
    const copies = storage.copiesOf(screen.id);
    if (!session.isAmong(copies)) return;
    const wasLatest = storage.latest() === storage.lastVisit()?.saved;
    storage.change(JSON.parse(session.keep(copies)));
    if (wasLatest) storage.setLatest(session.save());
  }

  private keepVisit(): boolean {
    const lesson = this.screen.watching?.lesson ?? null;
    return storage.keepVisit({ saved: this.player.session.save(), tab: this.tab, lesson });
  }

  private leave(): void {
    this.keepTime();
    this.keepVisit();
  }

  private noteOtherTab(saved: string | null): void {
    if (saved !== null) this.recall(shelf.surveyOf({ saved }).bests);
    if (this.dialog === "ladder") this.readShelf();
  }

  private async readShelf(): Promise<void> {
    this.stored = await shelf.survey();
    this.recall(this.stored.bests);
  }

  private recall(bests: string): void {
    this.player.session.recall(bests);
    this.knownProgress = null;
    this.player.refresh();
    this.onChange();
  }
}
