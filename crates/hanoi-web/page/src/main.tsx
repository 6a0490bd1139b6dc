import { type JSX, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { start } from "./engine";
import { Game } from "./game";
import { listenToKeys } from "./keys";
import { Lane } from "./lane";
import { TABS } from "./link";
import { Dialogs } from "./parts/dialogs";
import { Button } from "./parts/widgets";
import { useRedrawing } from "./redrawing";
import { guardTaps } from "./taps";
import { Check } from "./views/check";
import { Learn } from "./views/learn";
import { Play } from "./views/play";
import { Print } from "./views/print";
import "./styles/page.css";
import "./styles/board.css";
import "./styles/game.css";
import "./styles/side.css";
import "./styles/wide.css";
import "./styles/learn.css";
import "./styles/map.css";
import "./styles/desk.css";

function Page({ game }: { game: Game }): JSX.Element {
  useRedrawing(game);
  // A button that kept the focus would take the next Space, and begin its puzzle again.
  useLayoutEffect(() => {
    if (game.choices === 0 || game.dialog !== null) return;
    if (game.tab === "play") document.querySelector<HTMLElement>("button.peg")?.focus();
    else (document.activeElement as HTMLElement | null)?.blur();
  }, [game.choices, game.screen.isScrambling]);
  const { message } = game.screen;
  return (
    <>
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
      <main>
        {game.tab === "play" && <Play game={game} />}
        {game.tab === "learn" && <Learn game={game} />}
        {["check", "print"].includes(game.tab) && message.tone === "refusal" && (
          <p class="banner refusal" role="alert">
            {message.text}
            <Button icon="close" label="Close" isIconOnly onClick={() => game.player.apply("acknowledge")} />
          </p>
        )}
        {/* These keep their forms while they are hidden. */}
        <Check game={game} />
        <Print game={game} />
        <Dialogs game={game} />
      </main>
    </>
  );
}

function whyNotStarted(error: unknown): string {
  return /Content.Security.Policy|CSP/i.test(String(error))
    ? "This site's Content Security Policy forbids the game's WebAssembly. It needs script-src 'wasm-unsafe-eval'."
    : "The game cannot start. It needs WebAssembly, and at least Safari 16.4, Firefox 115 or Chrome 111.";
}

async function main(): Promise<void> {
  const fallback = document.getElementById("fallback") as HTMLElement;
  try {
    Lane.module = await start();
  } catch (error) {
    fallback.textContent = whyNotStarted(error);
    return;
  }
  const game = new Game();
  listenToKeys(game);
  guardTaps();
  render(<Page game={game} />, document.getElementById("page") as HTMLElement);
  fallback.remove();
}

main();
