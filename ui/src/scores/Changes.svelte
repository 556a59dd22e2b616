<!-- What got worse and what got better from one run or version to another. -->
<script lang="ts">
  import type { Run } from "../types/Run";
  import { KEEP_ALL } from "../words";
  import { versioned } from "./figures";
  import ChangedPages from "./ChangedPages.svelte";
  import RunChoice from "./RunChoice.svelte";
  import { runNames, type Sheet, type View } from "./view.svelte";

  const { view, sheet, versions }: { view: View; sheet: Sheet; versions: Run[] } = $props();
  const finished = $derived(versions.filter((run) => run.finished && run.name !== KEEP_ALL));
  const names = $derived([...finished.map(versioned), KEEP_ALL]);

  function known(name = ""): string | undefined {
    const run = finished.find((run) => run.label === name);
    return run ? versioned(run) : names.find((other) => other === name);
  }

  /** The last run that was repeated, against its version before. Failing that, the two best runs. */
  const usual = $derived.by(() => {
    const repeats = finished.flatMap((run, index) => {
      const before = finished[index - 1];
      return before?.name === run.name ? [{ started: run.started, pair: [before, run].map(versioned) }] : [];
    });
    const last = repeats.sort((a, b) => a.started.localeCompare(b.started)).at(-1);
    return last?.pair ?? runNames(sheet).slice(0, 2).reverse().map(known);
  });
  const old = $derived(known(view.compared.old) ?? usual[0] ?? KEEP_ALL);
  const next = $derived(known(view.compared.new) ?? usual[1] ?? KEEP_ALL);
</script>

<div class="bar">
  <RunChoice label="From" {names} value={old} onchoose={(name) => view.compare(name, next)} />
  <RunChoice label="to" {names} value={next} onchoose={(name) => view.compare(old, name)} />
  <button class="quiet" onclick={() => view.compare(next, old)}>Swap</button>
</div>
{#if old === next}
  <p class="empty muted">
    Choose two different runs. Running a cleaner again keeps its earlier versions, so you can see here what a change to
    it did.
  </p>
{:else}
  <ChangedPages {view} {sheet} {old} {next} />
{/if}
