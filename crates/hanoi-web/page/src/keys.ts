// The full-screen game's keys.

import { PEGS } from "./engine";
import type { Game } from "./game";
import type { Command, Peg, Playback } from "./types";

const PLAY: Record<string, Command> = {
  u: "undo",
  r: "redo",
  x: "restart",
  h: "hint",
  v: "review",
  w: "backToFirstSlip",
};

const WATCH: Record<string, Playback> = {
  " ": "toggle",
  p: "toggle",
  arrowright: "forward",
  r: "forward",
  o: "over",
  arrowleft: "back",
  u: "back",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  end: { jump: (2n ** 127n).toString() },
};

export const KEY_HELP: [string, string][] = [
  ["1–9, A–I", "Pick up from a peg, then put down. Peg H is 8."],
  ["← → Space", "The same, by pointing"],
  ["Esc", "Put the disk back, or close a hint or the review"],
  ["U, R, X", "Undo, redo, start over"],
  ["H", "A hint: the subgoal, then the disk, then the move"],
  ["V, W", "Review; go back to the first wasted move"],
  ["N, L", "A new puzzle; the ladder's next"],
  ["S", "Watch the solution"],
  ["Space ← → + −", "While watching: pause, step, change the speed"],
  ["O, Home", "While watching: step over a call; go to the start"],
  ["Q, 1–3, A–C", "While watching: ask me; answer with a peg"],
  ["T, J, Enter", "While watching: step through calls, jump, take over"],
];

export function listenToKeys(game: Game): void {
  addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
    if (event.ctrlKey || event.altKey || event.metaKey || isTyping || game.dialog !== null) return;
    const key = keyOf(event, game);
    // These press the button that has the focus.
    if ([" ", "enter"].includes(key) && target.matches("button, input, a, summary")) return;
    const isHandled = game.tab === "play" ? play(game, key) : game.tab === "learn" && learn(game, key);
    if (isHandled) event.preventDefault();
  });
}

/** Some layouts need Shift for digits, so that row also counts by its place. */
function keyOf({ key, code }: KeyboardEvent, { tab }: Game): string {
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  return digit && !(tab === "learn" && key in WATCH) ? digit : key.toLowerCase();
}

function pegNamed(key: string): Peg | undefined {
  return PEGS.find((peg, index) => key === String(index + 1) || (key === peg.toLowerCase() && key !== "h"));
}

function anywhere(game: Game, key: string): boolean {
  if (key === "n") game.openDialog("new");
  else if (key === "?" || key === "m") game.openDialog("help");
  else return false;
  return true;
}

function play(game: Game, key: string): boolean {
  const pegs = [...document.querySelectorAll<HTMLElement>("button.peg")];
  const focused = pegs.indexOf(document.activeElement as HTMLElement);
  const [peg, command, { held }] = [pegNamed(key), PLAY[key], game.screen];
  const pointed = PEGS[Math.max(focused, 0)] as Peg;
  if (peg) game.player.apply({ touch: peg });
  else if (command) game.player.apply(command);
  else if (key === "escape") game.player.apply(held ? "putBack" : "dismiss");
  else if (key === "l") game.chooseNextRung();
  else if (key === "s") game.show("learn");
  else if (key === "arrowright") pegs[(focused + 1) % pegs.length]?.focus();
  else if (key === "arrowleft") pegs.at(Math.max(focused, 0) - 1)?.focus();
  else if (key === "arrowup" && focused >= 0) game.player.apply({ lift: pointed });
  else if (key === "arrowdown" && focused >= 0) game.player.apply({ drop: pointed });
  else if (key === " " || key === "enter") {
    pegs[0]?.focus();
    game.player.apply({ touch: pointed });
  } else return anywhere(game, key);
  return true;
}

function learn(game: Game, key: string): boolean {
  const [playback, peg, { watching }] = [WATCH[key], pegNamed(key), game.screen];
  if (key === "escape") game.show("play");
  else if (!watching && key === "s") game.watch();
  else if (playback) game.player.steer(playback);
  else if (key === "t") game.player.steer({ stepThroughCalls: !watching?.stepsThroughCalls });
  else if (key === "q" && watching?.asks != null) game.player.steer({ ask: !watching.asks });
  else if (key === "home") game.learnFromTheStart();
  else if (key === "j") {
    game.showMoreControls(true);
    requestAnimationFrame(() => document.getElementById("jump")?.focus());
  } else if (key === "enter" || key === "s") game.takeOver();
  else if (peg && watching?.asked && PEGS.indexOf(peg) < game.screen.puzzle.pegs)
    game.player.steer({ answer: peg });
  else return anywhere(game, key);
  return true;
}
