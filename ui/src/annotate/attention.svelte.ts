// The spots that wait for the annotator: hints, doubts, disagreements, and a practice's differences.
import * as api from "../api";
import type { PageId } from "../types/PageId";
import type { PracticeFeedback } from "../types/PracticeFeedback";
import type { Span } from "../types/Span";
import type { Spot } from "../types/Spot";
import { markerNames } from "./narration";

/** Hints wait for a pause, so that they never hold up a run of edits. */
const PAUSE_MS = 250;

const headlines = { wrongly_kept: "You kept this, and the gold doesn't.", wrongly_deleted: "The gold keeps this." };

export class Attention {
  feedback: PracticeFeedback | null = $state.raw(null);
  private found: Spot[] = $state.raw([]);
  /** The spot that the annotator was led to, while their selection is still on it. */
  current: Spot | undefined = $state.raw();
  private page: PageId | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private version = 0;
  private fresh = -1;

  readonly spots: Spot[] = $derived(
    this.feedback?.differences.map(({ kind, span, gold, rule, advice }) => {
      const marker = gold ? `The gold starts a ${markerNames[gold]} here.` : "The gold starts no segment here.";
      const message = `${kind === "wrong_marker" ? marker : headlines[kind]} ${advice}`;
      return { id: { kind, start: span[0] }, spans: [span], rule, message, fix: null };
    }) ?? this.found,
  );

  /** The page or its annotation has changed. */
  changed(page: PageId | undefined): void {
    if (page !== this.page) this.found = [];
    [this.page, this.current, this.feedback] = [page, undefined, null];
    this.version++;
    clearTimeout(this.timer);
    // A failure here shows when the annotator asks for the next spot.
    this.timer = setTimeout(() => this.refresh().catch(() => {}), PAUSE_MS);
  }

  async refresh(): Promise<void> {
    const { page, version } = this;
    if (page === undefined || this.fresh === version) return;
    const found = await api.spots({ id: page });
    if (version === this.version) [this.found, this.fresh] = [found, version];
  }

  /** The next spot from the caret on, coming round to the first. */
  async next(caret: number, direction: 1 | -1): Promise<Spot | undefined> {
    await this.refresh();
    const { spots, current } = this;
    const index = current
      ? spots.indexOf(current) + direction
      : spots.findIndex(({ id }) => id.start >= caret) - Number(direction < 0);
    return spots.at(!current && index < 0 && direction > 0 ? 0 : Math.max(index, -1) % spots.length);
  }

  /** The spot that the annotator was led to, or else the one at the caret. */
  async at(caret: number): Promise<Spot | undefined> {
    await this.refresh();
    return this.current ?? this.spots.find(({ spans }) => spans.some(([from, to]) => from <= caret && caret <= to));
  }

  differences(kind: string): Span[] {
    return this.feedback?.differences.filter((one) => one.kind === kind).map(({ span }) => span) ?? [];
  }
}
