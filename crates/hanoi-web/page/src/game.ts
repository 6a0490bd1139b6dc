// The page's one game: which view shows it, where it is kept, and how links and files reach it.

import { Session } from "../generated/hanoi_web.js";
import { isSamePuzzle, puzzleOf, randomSeed } from "./engine";
import { Lane } from "./lane";
import { readLink } from "./link";
import { Player } from "./player";
import { type Kept, Shelf } from "./storage";
import { type Count, PEGS, type Playback, type Progress, type Screen, type Tab } from "./types";

export type Dialog = "new" | "ladder" | "more" | "help";

const UNSAVED =
  "This game is not being saved: the browser's storage is blocked or full. Export it to keep it.";

export class Game {
  player: Player;
  tab: Tab = "play";
  dialog: Dialog | null = null;
  unfinished: (Kept & { name: string })[] = [];
  /** What a screen reader is told of the last move. */
  announcement = "";
  warning = "";
  onChange: () => void = () => {};
  /** Read only once it is shown, which is after the board. */
  private knownProgress: Progress | null = null;
  private shelf = new Shelf();
  private reader = new Lane();
  /** What is to be done once the solution has come. */
  private onWatching: (() => void) | null = null;
  /** The view of a link whose scramble is still being drawn. */
  private linkedTab: Tab | null = null;
  /** The step of a link, until the solution is shown. */
  private linkedStep: Count | null = null;

  constructor() {
    this.player = this.open(Session.begin(JSON.stringify(puzzleOf({})), randomSeed()));
    const latest = this.shelf.latest();
    if (latest) this.load(latest.text, latest.key);
    else this.wake();
    this.followLink();
    addEventListener("hashchange", () => this.followLink());
    document.addEventListener("visibilitychange", () => this.watchClock());
    addEventListener("pagehide", () => this.keepTime());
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
    const { isHelped, isSolved, watching, puzzle } = this.screen;
    if (watching || !this.player.session.isWorthKeeping()) return null;
    if (isSolved)
      return puzzle.pegs === 3 ? null : "The solution is shown in a new game. Undo leads back to your win.";
    return isHelped ? null : "Seeing the solution counts as help, so this game would set no personal best.";
  }

  show(tab: Tab): void {
    if (tab === this.tab) return;
    if (this.tab === "learn") this.leaveLearn();
    this.tab = tab;
    this.player.apply("putBack");
    if (tab === "learn" && this.caution === null) this.watch();
    this.watchClock();
  }

  openDialog(dialog: Dialog | null): void {
    if (this.screen.isScrambling) this.player.apply("dismiss");
    this.dialog = dialog;
    if (dialog === "ladder") this.readSaves();
    this.watchClock();
  }

  /** Shows the solution, paused at its beginning or at a step. */
  watch(): void {
    const { puzzle, moves, isSolved, watching } = this.screen;
    this.onWatching = () => {
      const steps: Playback[] = ["pause", { stepThroughCalls: puzzle.disks <= 8 }];
      if (this.linkedStep !== null) steps.push({ jump: this.linkedStep });
      this.linkedStep = null;
      this.player.applyAtOnce(steps.map((playback) => ({ playback })));
    };
    if (watching) this.player.refresh();
    else if (!isSolved) this.player.apply("watch");
    else if (puzzle.pegs === 3) this.player.apply({ explore: puzzle });
    else if (moves !== "0") this.player.apply({ begin: [puzzle, "off"] });
  }

  takeOver(): void {
    const { watching, moves, letters, puzzle } = this.screen;
    // With no move seen, there is nothing to take.
    if (watching && (moves !== "0" || letters !== puzzle.start)) {
      this.tab = "play";
      this.player.steer("takeOver");
      this.tab = this.screen.watching ? "learn" : "play";
      this.onChange();
    } else this.show("play");
  }

  /** Goes on with a saved game. If it does not load, says why and leaves the game alone. */
  load(text: string, key?: string): void {
    try {
      const session = Session.load(text, this.shelf.copies(text), randomSeed());
      this.keepTime();
      this.player.close();
      this.player = this.open(session);
      if (key) this.shelf.claim(this.screen.id, { key, text });
      this.keep();
      this.announcement = "";
      this.tab = "play";
    } catch (why) {
      this.player.refuse(`The saved game cannot be opened. ${why}`);
    }
    this.dialog = null;
    this.wake();
  }

  private open(session: Session): Player {
    return new Player(session, (before) => this.changed(before));
  }

  private wake(): void {
    this.watchClock();
    this.readSaves();
  }

  private watchClock(): void {
    const isInView = !document.hidden && this.dialog === null && ["play", "learn"].includes(this.tab);
    this.player.setInView(isInView);
    if (document.hidden) this.keepTime();
    this.player.refresh();
    this.onChange();
  }

  private leaveLearn(): void {
    this.onWatching = null;
    this.tab = "play";
    this.player.steer("stop");
    this.linkedStep = null;
  }

  private followLink(): void {
    if (location.hash.length <= 1) return;
    try {
      const { puzzle, scramble, tab, step } = readLink(location.hash);
      const isInPlay = puzzle && scramble === "off" && isSamePuzzle(puzzle, this.screen.puzzle);
      const resumes = isInPlay && !this.screen.isSolved && tab !== "learn";
      // A puzzle that is too large to play throws here, before anything has changed.
      if (puzzle) Session.begin(JSON.stringify(puzzle), 0n).free();
      this.show("play");
      if (puzzle && !resumes) this.player.apply({ begin: [puzzle, scramble] });
      this.linkedStep = step;
      if (this.screen.isScrambling) this.linkedTab = tab;
      else this.show(tab);
    } catch (why) {
      this.show("play");
      this.player.refuse(`This link cannot be used. ${why}`);
    }
    // A link is used once, so that a reload resumes. A sandboxed frame may not change its address.
    if (origin !== "null" || location.protocol === "file:") history.replaceState(null, "", "#");
  }

  private changed(before: Screen): void {
    const screen = this.screen;
    const isNewGame = screen.id !== before.id;
    // Undo leads back from a game that was never played, so that is kept only as the way back.
    if (this.player.session.takeUnsaved() || isNewGame) this.keep();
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
      else this.linkedStep = null;
    }
    if (this.screen.watching && this.onWatching) {
      const steer = this.onWatching;
      this.onWatching = null;
      steer();
    }
    this.onChange();
  }

  private keep(): void {
    const warning = this.shelf.keep(this.screen.id, this.player.session.save()) ? "" : UNSAVED;
    if (warning === this.warning) return;
    this.warning = warning;
    this.onChange();
  }

  /** The time since the last move is worth saving, but not worth a second line of play. */
  private keepTime(): void {
    if (this.player.session.isWorthKeeping() && this.shelf.isOwn(this.screen.id)) this.keep();
  }

  private async readSaves(): Promise<void> {
    const all = this.shelf.all();
    if (all.length === 0) return;
    const texts = all.map(({ text }) => text);
    const found: { bests: string; unfinished: { index: number; name: string }[] } = JSON.parse(
      await this.reader.run("readSaves", texts),
    );
    this.player.session.recall(found.bests);
    this.knownProgress = null;
    this.unfinished = found.unfinished.map(({ index, name }) => ({ ...(all[index] as Kept), name }));
    this.player.refresh();
    this.onChange();
  }
}

function describeChange(before: Screen, after: Screen): string {
  const moved = [...after.letters].flatMap((peg, index) => (peg === before.letters[index] ? [] : [index]));
  const [index] = moved;
  const made = `Moves: ${after.moves}.`;
  if (index === undefined || moved.length > 1 || after.id !== before.id) {
    return `${after.stacks.map((disks, peg) => `${PEGS[peg]}: ${disks.join(" ") || "empty"}.`).join(" ")} ${made}`;
  }
  const undone = BigInt(after.moves) < BigInt(before.moves) ? "Back: " : "";
  const disk = after.letters.length - index;
  return `${undone}Disk ${disk} from ${before.letters[index]} to ${after.letters[index]}. ${made}`;
}
