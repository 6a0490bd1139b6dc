import { type JSX, render } from "preact";
import { useMemo } from "preact/hooks";
import { start } from "./engine";
import { Game } from "./game";
import { listenToKeys } from "./keys";
import { Lane } from "./lane";
import { TABS } from "./link";
import { Dialogs } from "./parts/dialogs";
import { Button } from "./parts/widgets";
import { useRedrawing } from "./redrawing";
import { Check } from "./views/check";
import { Learn } from "./views/learn";
import { Play } from "./views/play";
import { Print } from "./views/print";
import "./styles/page.css";
import "./styles/board.css";
import "./styles/game.css";
import "./styles/wide.css";
import "./styles/desk.css";

function Page({ game }: { game: Game }): JSX.Element {
  useRedrawing(game);
  const header = useMemo(
    () => (
      <header class="top">
        <h1>
          <span class="logo" aria-hidden="true" />
          <span class="title">Tower of Hanoi</span>
        </h1>
        <nav aria-label="Views">
          {TABS.map((tab) => (
            <button
              key={tab}
              type="button"
              aria-current={tab === game.tab ? "page" : undefined}
              onClick={() => game.show(tab)}
            >
              {tab.charAt(0).toUpperCase() + tab.slice(1)}
            </button>
          ))}
        </nav>
        <Button icon="more" label="More" isIconOnly onClick={() => game.openDialog("more")} />
      </header>
    ),
    [game.tab],
  );
  // These keep their forms while they are hidden. No move changes them.
  const desks = useMemo(
    () => (
      <>
        <Check isShown={game.tab === "check"} puzzle={game.screen.puzzle} />
        <Print isShown={game.tab === "print"} />
      </>
    ),
    [game.tab, game.screen.id],
  );
  return (
    <>
      {header}
      <main>
        {game.tab === "play" && <Play game={game} />}
        {game.tab === "learn" && <Learn game={game} />}
        {desks}
        <Dialogs game={game} />
      </main>
    </>
  );
}

async function main(): Promise<void> {
  Lane.module = await start();
  const game = new Game();
  listenToKeys(game);
  render(<Page game={game} />, document.getElementById("page") as HTMLElement);
  document.getElementById("fallback")?.remove();
}

main();
