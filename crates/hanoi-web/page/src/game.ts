// The page's one game: which view shows it, and how links and files reach it.

import { Session } from "../generated/hanoi_web.js";
import { describeChange } from "./announcing";
import { type Desk, deskAfter, FIRST_DESK } from "./desk";
import { daily, isSamePuzzle, puzzleOf, randomSeed } from "./engine";
import { type Link, lessonFor, linkTo, readLink, type Tab } from "./link";
import { Player } from "./player";
import { reasonOf } from "./reason";
import * as shelf from "./shelf";
import * as storage from "./storage";
import type { Command, Lesson, Progress, Puzzle, Screen, Survey } from "./types";

export type Dialog = "new" | "ladder" | "more" | "help";

/** A timer set for midnight would be late by as long as the machine has slept. */
const DATE_CHECK = 20_000;

export class Game {
  player: Player;
  tab: Tab = "play";
  dialog: Dialog | null = null;
  desk: Desk = FIRST_DESK;
  stored: Survey = shelf.EMPTY;
  today: Puzzle = daily();
  /** What a screen reader is told of the last move. */
  announcement = "";
  /** Counts the puzzles that the player chose. After each, the keys belong to the board. */
  choices = 0;
  /** The puzzle that Check or Print shows. */
  deskPuzzle: Puzzle | undefined;
  /** Whether Learn shows its rarer controls and the map. */
  showsMoreControls = false;
  onChange: () => void = () => {};
  private knownProgress: Progress | null = null;
  /** A link whose scramble is still being drawn. */
  private awaitedLink: Link | null = null;
  /** The lesson that was left for Play, and the game as it was then. */
  private leftLesson: { lesson: Lesson; id: string; letters: string } | null = null;
  /** The lesson's link that is in the address bar. */
  private shownLink: string | null = null;
  /** While the page opens, its address has yet to be read. */
  private isOpening = true;

  constructor() {
    this.player = this.drive(Session.begin(JSON.stringify(puzzleOf({})), randomSeed()));
    this.comeBack();
    if (storage.isVisitReloaded() && storage.lastVisit()) this.showAddress();
    else this.followLink();
    this.isOpening = false;
    // A frame must not take the focus from its page by loading.
    this.choices = 0;
    this.watchClock();
    this.readShelf();
    addEventListener("hashchange", () => this.followLink());
    addEventListener("pagehide", () => this.keep());
    document.addEventListener("visibilitychange", () => this.noteVisibility());
    storage.onOtherTabsGame((saved) => this.noteOtherTab(saved));
    setInterval(() => this.lookAtDate(), DATE_CHECK);
  }

  get screen(): Screen {
    return this.player.screen;
  }

  get lesson(): Lesson | null {
    return JSON.parse(this.player.session.lesson());
  }

  get progress(): Progress {
    this.knownProgress ??= JSON.parse(this.player.session.progress()) as Progress;
    return this.knownProgress;
  }

  /** What Learn says instead of showing the solution, if that would cost the player something. */
  get caution(): string | null {
    const { isHelped, isSolved } = this.screen;
    if (isSolved || isHelped || !this.player.session.isWorthKeeping() || this.lesson) return null;
    return "Seeing the solution counts as help, so this game would set no personal best.";
  }

  /** A lesson waits behind the other views, until the game in Play changes. */
  show(tab: Tab): void {
    if (tab === this.tab) return;
    const { lesson } = this;
    this.tab = tab;
    this.player.apply("putBack");
    this.player.steer(tab === "play" ? "stop" : "pause");
    const { id, letters } = this.screen;
    if (tab === "play" && lesson) this.leftLesson = { lesson, id, letters };
    if (tab === "learn" && !this.lesson && this.caution === null) {
      const left = this.leftLesson;
      if (left?.id === id && left.letters === letters) this.player.apply({ learn: left.lesson });
      else this.watch();
    }
    this.watchClock();
  }

  showMoreControls(isShown: boolean): void {
    this.showsMoreControls = isShown;
    this.onChange();
  }

  openDialog(dialog: Dialog | null): void {
    if (this.screen.isScrambling) this.player.apply("dismiss");
    if (dialog === "new") this.player.apply("acknowledge");
    if (dialog === "ladder") this.readShelf();
    this.dialog = dialog;
    this.watchClock();
  }

  setDesk(change: Partial<Desk>): void {
    this.desk = { ...this.desk, ...change };
    this.onChange();
  }

  /** Opens Check with the puzzles of the sheet in Print. */
  markSheet(): void {
    this.setDesk({ marked: this.desk.printed });
    this.show("check");
  }

  /** Shows the solution, paused at its beginning. */
  watch(): void {
    this.player.apply({ learn: lessonFor(this.screen.puzzle) });
  }

  learnFromTheStart(): void {
    const { puzzle } = this.screen;
    const { calls, asks } = this.lesson ?? lessonFor(puzzle);
    const origin = { puzzle, moves: "0" };
    this.player.apply({ learn: { origin, step: "0", calls: calls === null ? null : 0, asks } });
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

  /** The same, unless there is an unfinished game of it to go on with. */
  chooseOrResume(puzzle: Puzzle, begin: Command = { begin: [puzzle, "off"] }): void {
    if (this.suits(puzzle)) {
      this.choices++;
      this.openDialog(null);
      return;
    }
    const begun = shelf.gameToResume(puzzle);
    if (begun === null) this.choose(begin);
    else this.resume(begun);
  }

  chooseDaily(): void {
    this.lookAtDate();
    this.chooseOrResume(this.today);
  }

  chooseNextRung(): void {
    const puzzle: Puzzle | null = JSON.parse(this.player.session.nextRung());
    if (puzzle) this.chooseOrResume(puzzle, "nextRung");
    else this.player.apply("nextRung");
  }

  /** Goes on with a stored game, in Play. Undo leads back to the one before. */
  resume(stored: string): void {
    this.keep();
    this.show("play");
    this.choices++;
    try {
      this.player.session.resume(stored);
    } catch (why) {
      this.player.refuse(`The saved game cannot be opened. ${reasonOf(why)}`);
    }
    this.openDialog(null);
    this.announcement = "";
    this.readShelf();
  }

  /** Goes on with a file that has been stored. Undo leads back to the games before it in the file. */
  openFile(saved: string): void {
    this.keep();
    this.show("play");
    if (this.load(saved, true)) {
      this.player.session.compareWithFile(saved);
      shelf.markAsLastPlayed(this.player.session);
    }
    this.choices++;
    this.openDialog(null);
    this.readShelf();
  }

  async readShelf(): Promise<void> {
    this.onChange();
    this.stored = await shelf.survey();
    this.recall(this.stored.bests);
  }

  private suits(puzzle: Puzzle): boolean {
    return this.player.session.suits(JSON.stringify(puzzle));
  }

  /** Shows what this tab showed before a reload, or else the latest game of any tab. */
  private comeBack(): void {
    const [migrated, visit] = [storage.migrate(), storage.lastVisit()];
    const saved = visit?.saved ?? migrated ?? storage.latest();
    if (saved !== null) this.load(saved, visit ? visit.wasStored === true : true);
    if (!visit) {
      // Earlier releases stored no order, but their latest game belongs at its head.
      if (saved !== null && storage.order().length === 0)
        storage.putFirstInOrder(shelf.nameOf(this.player.session));
      return;
    }
    this.tab = visit.tab;
    this.desk = visit.desk ?? FIRST_DESK;
    if (visit.lesson) this.player.apply({ learn: visit.lesson });
    else if (this.tab === "learn" && this.caution === null) this.watch();
    if (!visit.wasStored) this.keep();
  }

  /** If the game does not load, says why and leaves the one in play alone. */
  private load(saved: string, wasStored: boolean): boolean {
    try {
      const session = Session.load(saved, wasStored, randomSeed());
      shelf.takeUp(session);
      session.recall(this.stored.bests);
      this.player.close();
      this.player = this.drive(session);
      this.announcement = "";
      this.knownProgress = null;
      return true;
    } catch (why) {
      this.player.refuse(`The saved game cannot be opened. ${reasonOf(why)}`);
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
    // A tab that was asleep has heard nothing of the others.
    shelf.takeUp(this.player.session);
    this.watchClock();
    if (document.hidden) this.keep();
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
      if (location.hash.length > 1) this.setUp(readLink(location.hash));
    } catch (why) {
      this.player.refuse(`This link cannot be used. ${reasonOf(why)}`);
    }
    if (!this.awaitedLink) this.showAddress();
  }

  private setUp(link: Link): void {
    const { puzzle, scramble, tab } = link;
    const isInPlay = puzzle && this.suits(puzzle);
    this.awaitedLink = null;
    if (link.isDaily && tab === "play") this.chooseDaily();
    else if (puzzle && (scramble !== "off" || tab === "learn" || !isInPlay))
      this.player.apply({ begin: [puzzle, scramble] });
    if (scramble === "off") this.arrive(link);
    else this.awaitedLink = link;
  }

  /** Shows a link's view, once its puzzle is in play. */
  private arrive(link: Link): void {
    this.setDesk(deskAfter(link, this.screen.puzzle, this.desk));
    this.show(link.tab);
    if (link.lesson) this.player.apply({ learn: link.lesson });
  }

  /** A lesson has its place in the address, for Back and for bookmarks. Any other link is used up. */
  private get address(): string | null {
    const lesson = this.tab === "learn" ? this.lesson : null;
    return lesson && linkTo(this.screen.puzzle, "learn", lesson);
  }

  private showAddress(): void {
    this.shownLink = this.address;
    if (this.keepVisit() || this.shownLink) storage.replaceLinkByVisit(this.shownLink);
  }

  private changed(before: Screen): void {
    const screen = this.screen;
    const isNewGame = screen.id !== before.id;
    if (screen.watching || before.watching) this.announcement = "";
    else if (screen.letters !== before.letters) this.announcement = describeChange(before, screen);
    if (isNewGame || screen.isSolved !== before.isSolved) this.knownProgress = null;
    const link = screen.isScrambling ? null : this.awaitedLink;
    if (link) this.awaitedLink = null;
    if (isNewGame && this.dialog !== null) this.openDialog(null);
    if (isNewGame && this.tab === "learn") this.watch();
    if (isNewGame && link) this.arrive(link);
    const hasMoved = !screen.watching?.isPlaying && this.address !== this.shownLink;
    if (link || (hasMoved && !this.isOpening && !this.awaitedLink)) this.showAddress();
    const isUnsaved = this.player.session.takeUnsaved();
    const isPlayed = this.player.session.takePlayed();
    if (isUnsaved || isNewGame) this.keep();
    if (isPlayed) shelf.markAsLastPlayed(this.player.session);
    if (screen !== before) this.onChange();
  }

  private keep(): void {
    this.player.countTime();
    shelf.keep(this.player.session);
    this.keepVisit();
    this.player.refresh();
  }

  private keepVisit(): boolean {
    const { tab, lesson, desk } = this;
    const saved = this.player.session.save();
    return storage.keepVisit({ saved, wasStored: !storage.hasFailed(), tab, lesson, desk });
  }

  private noteOtherTab(saved: string | null): void {
    shelf.takeUp(this.player.session);
    this.recall(shelf.surveyOf(saved === null ? {} : { saved }).bests);
    if (this.dialog === "ladder") this.readShelf();
  }

  private recall(bests: string): void {
    this.player.session.recall(bests);
    this.knownProgress = null;
    this.player.refresh();
    this.onChange();
  }
}
