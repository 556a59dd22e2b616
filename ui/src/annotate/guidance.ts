// Visiting spots, and dealing with them.
import * as api from "../api";
import type { Spot } from "../types/Spot";
import type { Workbench } from "./workbench.svelte";

export async function visit(bench: Workbench, direction: 1 | -1): Promise<void> {
  const spot = await bench.attention.next(bench.pane.selection[0]?.[0] ?? 0, direction);
  if (!spot) return bench.say("Nothing is left to check");
  bench.pane.select(spot.spans);
  bench.attention.current = spot;
  bench.spoken = `${spot.message} ${bench.spoken}`;
}

/** Runs `deal` on the spot at hand, and leads on to the next if the annotator is going through them. */
async function dealWith(bench: Workbench, deal: (spot: Spot) => Promise<unknown> | void): Promise<void> {
  const led = bench.attention.current !== undefined;
  const spot = await bench.attention.at(bench.pane.caret);
  if (!spot) return bench.say("There is no hint here. Press n for the next one.");
  await deal(spot);
  if (bench.attention.current || !led) return;
  bench.pane.moveTo(spot.id.start);
  await bench.attention.refresh();
  if (bench.attention.spots.length > 0) await visit(bench, 1);
}

export function fix(bench: Workbench): Promise<void> {
  return dealWith(bench, ({ fix, spans }) =>
    fix ? bench.act({ do: "edit", edit: fix[0], selection: spans }) : bench.say("There is no one-key fix for this"),
  );
}

export function dismiss(bench: Workbench): Promise<void> {
  return dealWith(bench, ({ id }) =>
    bench.attention.feedback ? bench.say("Press n for the next difference") : bench.act({ do: "dismiss", spot: id }),
  );
}

/** Settles a disagreement as one annotator has it. */
export function take(bench: Workbench, version: number): Promise<void> {
  const name = bench.page?.review?.versions[version]?.provenance.annotator;
  return dealWith(bench, async ({ id }) => {
    if (id.kind !== "disagreement" || name === undefined) return bench.say("There is no such version here");
    await bench.act({ do: "take", version, start: id.start });
    bench.say(`Settled as ${name} has it`);
  });
}

/** Shows how a finished practice differs from the gold. */
export async function showFeedback(bench: Workbench): Promise<void> {
  if (!bench.page || bench.provenance?.role !== "practice") return;
  bench.attention.feedback = await api.practiceFeedback({ id: bench.page.page.id, annotator: bench.annotator });
}
