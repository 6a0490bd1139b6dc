import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isSamePuzzle } from "../engine";
import type { Game } from "../game";
import { Board, Goal } from "../parts/board";
import { Ladder } from "../parts/ladder";
import { Button, Scroller } from "../parts/widgets";
import { hasFailed } from "../storage";
import type { Command, FollowUp, Review, Screen } from "../types";

const CONFETTI = 36;
const HINTS: Partial<Record<FollowUp, string>> = { moreHint: "Which disk?", hintMove: "Where to?" };

/** The engine's sentences are written for a terminal. */
function typeset(sentence: string): string {
  const raised = (power: string): string =>
    [...power.slice(1)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
  return sentence.replaceAll("->", "→").replaceAll(" - ", " – ").replace(/\^\d+/g, raised);
}

export function Play({ game }: { game: Game }): JSX.Element {
  const { screen, player } = game;
  const { message, review, isSolved } = screen;
  const apply = (command: Command) => (): void => player.apply(command);
  const hasLessons = review !== null && (!isSolved || review.slips.length > 0);
  const hintLabel = (message.followUp && HINTS[message.followUp]) ?? "Hint";
  // A move does not change it, and a slow phone would feel its being drawn again.
  const ladder = useMemo(() => <Ladder game={game} />, [game.progress, game.today]);
  return (
    <div class={`view play${hasLessons ? " reviewing" : ""}`}>
      <section class="stage card" aria-label="The game">
        <Figures screen={screen} />
        <div class={screen.goalPeg === null ? "scene with-goal" : "scene"}>
          {isSamePuzzle(screen.puzzle, game.today) && <p class="caption">Today's puzzle</p>}
          <Goal screen={screen} />
          <Board
            scene={screen}
            hands={{
              heldFrom: () => player.screen.held?.from,
              apply: (command) => player.apply(command),
            }}
          />
          {isSolved && screen.moves !== "0" && <Confetti />}
        </div>
        <div class={`message ${message.tone}`}>
          <p role="status">
            <span class="unseen">{game.announcement} </span>
            {typeset(message.text)}
          </p>
          <Offers game={game} />
        </div>
        {hasFailed() && (
          <p class="warning" role="alert">
            This game is not being saved: the browser's storage is blocked or full. Back it up, or remove
            games under Puzzles.
          </p>
        )}
        <div class="tools">
          <Button icon="undo" label="Undo" onClick={apply("undo")} />
          <Button icon="redo" label="Redo" onClick={apply("redo")} />
          <Button icon="hint" label={hintLabel} onClick={apply("hint")} />
          <Button icon="review" label="Review" onClick={apply("review")} />
          <Button icon="restart" label="Restart" onClick={apply("restart")} />
          <Button icon="plus" label="New" onClick={() => game.openDialog("new")} />
          <Button icon="ladder" label="Puzzles" onClick={() => game.openDialog("ladder")} />
        </div>
      </section>
      {hasLessons ? (
        <Reviewed review={review} onBack={apply("backToFirstSlip")} onClose={apply("dismiss")} />
      ) : (
        <Scroller label="Puzzles" class="card side">
          {ladder}
        </Scroller>
      )}
    </div>
  );
}

/** The games that the message leads on to. */
function Offers({ game }: { game: Game }): JSX.Element | null {
  const { message, offersCleanTry, nextRung, puzzle } = game.screen;
  const offersNextRung = message.followUp === "nextRung";
  if (!offersCleanTry && !offersNextRung) return null;
  return (
    <div class="offers">
      {offersCleanTry && (
        <Button label="Try without help" onClick={() => game.choose({ begin: [puzzle, "off"] })} />
      )}
      {offersNextRung && (
        <Button label={`Next: ${nextRung}`} isPrimary onClick={() => game.chooseNextRung()} />
      )}
    </div>
  );
}

function Confetti(): JSX.Element {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, piece) => (
        <i
          key={piece}
          class={`paint-${piece % 7}`}
          style={{ "--across": (piece * 37) % 100, "--late": (piece * 7) % 12 }}
        />
      ))}
    </div>
  );
}

function Figures({ screen }: { screen: Screen }): JSX.Element {
  const { moves, fewest, time, best } = screen;
  const figures = [
    ["Moves", moves],
    [fewest?.proven === false ? "Best known" : "Fewest", fewest?.moves ?? "…"],
    ["Time", time],
    screen.isHelped ? ["Help", "used"] : ["Your best", best ?? "–"],
  ];
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class={/\d{7}|.{13}/.test(String(value)) ? "long" : undefined}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Reviewed({
  review,
  onBack,
  onClose,
}: {
  review: Review;
  onBack: () => void;
  onClose: () => void;
}): JSX.Element {
  return (
    <Scroller label="Review" class="card review">
      <div class="heading">
        <h2>
          <span role="status">{review.summary}</span>
        </h2>
        <Button icon="close" label="Close the review" isIconOnly onClick={onClose} />
      </div>
      {review.slips.length > 0 && (
        <Button icon="undo" label="Back to the first wasted move" onClick={onBack} />
      )}
      {review.patterns.map((pattern) => (
        <p key={pattern} class="pattern">
          {pattern}
        </p>
      ))}
      <ul>
        {review.slips.map((slip) => (
          <li key={slip}>{typeset(slip)}</li>
        ))}
        {review.more > 0 && <li>And {review.more} more.</li>}
      </ul>
    </Scroller>
  );
}
