// Drives one session of the engine: its commands, its clock and its searches.

import type { Session } from "../generated/hanoi_web.js";
import { Lane } from "./lane";
import { reasonOf } from "./reason";
import type { Command, Playback, Screen, Search } from "./types";

/** The least rest between two pictures of playback, which leaves a slow phone time for input. */
const SHORTEST_TICK = 30;

/**
 * Each move may cancel a search. Chromium lets an ended worker run on for two seconds, so without a
 * spare core its successor would only take time from the page.
 */
const SEARCH_GRACE = navigator.hardwareConcurrency > 2 ? 500 : 4000;

export class Player {
  screen: Screen;
  private json = "";
  private searches = new Map<string, { lane: Lane; ticket: string }>();
  /** When time was last counted, or null while the game is out of view. */
  private counted: number | null = null;
  private timer: number | undefined;

  constructor(
    public session: Session,
    private onChange: (before: Screen) => void,
  ) {
    this.screen = JSON.parse(session.screen());
  }

  /** Whether moves are playing, or a search is running. */
  get isBusy(): boolean {
    return this.screen.watching?.isPlaying || [...this.searches.values()].some(({ lane }) => lane.isBusy);
  }

  apply(command: Command): void {
    this.countTime();
    try {
      this.session.apply(JSON.stringify(command));
    } catch (why) {
      this.session.refuse(reasonOf(why));
    }
    this.refresh();
  }

  steer(playback: Playback): void {
    this.apply({ playback });
  }

  refuse(why: unknown): void {
    this.session.refuse(reasonOf(why));
    this.refresh();
  }

  /** Time passes only while the game is in view. */
  setInView(isInView: boolean): void {
    this.countTime();
    this.counted = isInView ? performance.now() : null;
    this.schedule();
  }

  close(): void {
    clearTimeout(this.timer);
    for (const { lane } of this.searches.values()) lane.close();
    this.session.free();
  }

  refresh(): void {
    const json = this.session.screen();
    const before = this.screen;
    if (json !== this.json) this.screen = JSON.parse(json);
    this.json = json;
    for (const { lane, ticket } of this.searches.values()) {
      if (this.session.awaits(ticket)) continue;
      // A new game may be an easy one, which should not wait for the last one's search.
      if (lane.isBusy && this.screen.id !== before.id) lane.close();
      else lane.cancel();
    }
    for (const request of JSON.parse(this.session.requests()) as Search[]) this.search(request);
    this.schedule();
    this.onChange(before);
  }

  private search({ topic, ticket, request }: Search): void {
    const lane = this.searches.get(topic)?.lane ?? new Lane(SEARCH_GRACE);
    this.searches.set(topic, { lane, ticket });
    lane.run("search", request).then(
      (answer) => {
        this.countTime();
        this.session.receive(answer);
        this.refresh();
      },
      (why) => {
        this.apply("dismiss");
        this.refuse(why);
      },
    );
  }

  countTime(): void {
    if (this.counted === null) return;
    const now = performance.now();
    const elapsed = Math.max(0, now - this.counted);
    this.counted = now;
    const pass = { secs: Math.floor(elapsed / 1000), nanos: Math.floor((elapsed % 1000) * 1e6) };
    this.session.apply(JSON.stringify({ pass }));
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const wait = this.session.nextChangeIn();
    if (this.counted === null || wait === undefined) return;
    const tick = (): void => {
      this.countTime();
      this.refresh();
    };
    const left = Math.ceil(this.counted + wait - performance.now());
    this.timer = setTimeout(tick, Math.max(left, SHORTEST_TICK));
  }
}
