<!-- One page under one run, over the rest of the screen, with the keys that step through both. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { pageText } from "../api";
  import { keyName, type Press } from "../keys";
  import { failure } from "../shell/failure";
  import { shell } from "../shell/shell.svelte";
  import { number } from "../words";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import * as api from "./api";
  import { shown } from "./figures";
  import MarkedPage from "./MarkedPage.svelte";
  import RunChoice from "./RunChoice.svelte";
  import type { Inspection, Sheet, View } from "./view.svelte";

  const { view, inspection, sheet }: { view: View; inspection: Inspection; sheet?: Sheet } = $props();
  const { pages, at, runs, run } = $derived(inspection);
  const id = $derived(pages[at] ?? "");
  const text = $derived(pageText({ id }));
  const marked = new Answer(async () => {
    const excerpt = untrack(() => inspection.excerpts?.[at]);
    // A page that can't be judged is still worth seeing.
    const [page, judged] = await Promise.all([text, api.mistakes({ page: id, run }).catch(failure)]);
    return "code" in judged ? { page, problem: judged.message } : { page, found: judged, excerpt };
  });
  const scores = $derived.by(() => {
    const index = sheet?.pages.indexOf(id) ?? -1;
    if (!sheet || index < 0) return [];
    const { columns, unit } = sheet.board;
    return (sheet.page_scores[run] ?? []).map(
      (values, column) => `${columns[column]?.label} ${shown(unit, values[index])}`,
    );
  });
  let panes: MarkedPage | undefined = $state();

  const go = (to: Partial<Inspection>): void => void (view.inspection = { ...inspection, ...to });
  const stepPage = (step: number): void => go({ at: Math.max(0, Math.min(pages.length - 1, at + step)) });
  const stepRun = (step: number): void => go({ run: runs.at((runs.indexOf(run) + step) % runs.length) ?? run });
  const back = (): void => (view.inspection = undefined);
  const correct = (): void => void shell.go({ name: "annotate", route: { pages, first: id } });

  const keys: Record<string, () => void> = {
    ArrowLeft: () => stepPage(-1),
    ArrowRight: () => stepPage(1),
    "Mod+PageUp": () => stepPage(-1),
    "Mod+PageDown": () => stepPage(1),
    r: () => stepRun(1),
    "Shift+r": () => stepRun(-1),
    j: () => panes?.step(1),
    k: () => panes?.step(-1),
    ArrowDown: () => panes?.step(1),
    ArrowUp: () => panes?.step(-1),
    v: () => panes?.switchMode(),
    c: correct,
    Escape: back,
  };

  function onpress(press: Press): boolean {
    const act = keys[keyName(press)];
    act?.();
    return act !== undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    const { target, key } = event;
    const ownsKey =
      (target instanceof HTMLSelectElement && ["ArrowUp", "ArrowDown"].includes(key)) ||
      (target instanceof HTMLElement && target.role === "slider" && key.startsWith("Arrow"));
    if (ownsKey || document.querySelector("dialog") || !onpress(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<svelte:window onkeydowncapture={onkeydown} />

<section class="screen" aria-label="Errors on a page">
  <div class="bar">
    <button onclick={back}>Back <kbd>Esc</kbd></button>
    <button class="quiet" aria-label="Previous page" disabled={at === 0} onclick={() => stepPage(-1)}>←</button>
    <span class="number" role="status">{number(at + 1)} of {number(pages.length)}</span>
    <button class="quiet" aria-label="Next page" disabled={at === pages.length - 1} onclick={() => stepPage(1)}>
      →
    </button>
    <RunChoice label="Run" names={runs} value={run} onchoose={(run) => go({ run })} />
    <span class="grow clip muted">{scores.join(" · ")}</span>
    <button onclick={correct}>Correct the gold <kbd>c</kbd></button>
  </div>
  <Answered answer={marked}>
    {#snippet children(marked)}<MarkedPage bind:this={panes} {...marked} unlisted={view.unlisted} {onpress} />{/snippet}
  </Answered>
  <footer class="bar">
    <small><kbd>←</kbd> <kbd>→</kbd> page</small>
    <small><kbd>r</kbd> <kbd>R</kbd> run</small>
    <small><kbd>j</kbd> <kbd>k</kbd> mistake</small>
    <small><kbd>v</kbd> styled or plain</small>
  </footer>
</section>

<style>
  section {
    position: absolute;
    inset: 0;
  }

  footer {
    gap: var(--space-4);
    min-height: 32px;
  }
</style>
