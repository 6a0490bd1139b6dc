import type { JSX } from "preact";
import type { Game } from "../game";
import { Board, type Emphasis, Goal } from "../parts/board";
import { LessonControls, MoreControls } from "../parts/lesson-controls";
import { Code, MoveList, Stack } from "../parts/recursion";
import { Slider } from "../parts/slider";
import { Button } from "../parts/widgets";
import type { Peg, Watching } from "../types";

/** In digits. */
const LONGEST_SHORT_COUNT = 6;

/** While a question is open, the board shows what the student has said, and not the caller's pegs. */
function emphasisOf({ trace, asked, hasLeapt }: Watching): Emphasis {
  if (!asked) return { disks: trace?.disks ?? null, roles: trace?.roles ?? [], hasLeapt };
  const { disks, source, mistake } = asked;
  const roles = source ? [{ peg: source, name: "source", was: null }] : [];
  return {
    disks,
    roles,
    hasLeapt: false,
    mistake: mistake ? { peg: mistake, isTarget: !!source } : undefined,
  };
}

export function Learn({ game }: { game: Game }): JSX.Element {
  const { screen, player } = game;
  const { watching, message } = screen;
  // Its room is made before the solution comes, so that the board is laid out once.
  const hasLesson = watching !== null || (game.caution === null && player.isBusy);
  const layout = [
    hasLesson && "with-lesson",
    game.showsMoreControls && "with-extras",
    screen.goalPeg === null && "with-goal",
  ];
  const answer = (peg: Peg): void => player.steer({ answer: peg });
  return (
    <div class={`view learn ${layout.filter(Boolean).join(" ")}`}>
      <section class="stage card" aria-label="The solution">
        <div class={(watching?.last.length ?? 0) > LONGEST_SHORT_COUNT ? "place long" : "place"}>
          <p class="counter">
            Move <b>{screen.moves}</b> <span class="total">{watching && `of ${watching.last}`}</span>
          </p>
          {watching && <Slider player={player} watching={watching} />}
        </div>
        <p class="task">
          <span>{screen.task}</span> {screen.restriction}
        </p>
        <div class={screen.goalPeg === null ? "scene with-goal" : "scene"}>
          <Goal screen={screen} />
          <Board
            scene={watching?.asked ? { ...screen, goalPeg: null } : screen}
            emphasis={watching?.trace ? emphasisOf(watching) : undefined}
            onPick={watching?.asked ? answer : undefined}
          />
        </div>
        <div class={`message ${message.tone}${watching?.asked ? " asking" : ""}`}>
          <p role="status" aria-live={watching?.isPlaying ? "off" : "polite"}>
            {message.tone === "refusal" ? message.text : (game.caution ?? message.text)}
          </p>
          {game.caution && <Button label="Show it" isPrimary onClick={() => game.watch()} />}
          {watching?.asked && <Button label="Tell me" onClick={() => player.steer("reveal")} />}
        </div>
        {hasLesson && (
          <div class="tools">{watching && <LessonControls game={game} watching={watching} />}</div>
        )}
      </section>
      {watching && (
        <div class="lesson">
          {watching.trace && <Code trace={watching.trace} askedLine={watching.asked?.line} />}
          {watching.trace ? (
            <Stack trace={watching.trace} hidden={screen.hiddenFrames} />
          ) : (
            <MoveList screen={screen} />
          )}
          {game.showsMoreControls && <MoreControls game={game} watching={watching} />}
        </div>
      )}
    </div>
  );
}
