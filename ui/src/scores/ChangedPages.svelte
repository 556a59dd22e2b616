<script lang="ts">
  import { untrack } from "svelte";
  import { count, number } from "../words";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import { Sight } from "../controls/sight.svelte";
  import * as api from "./api";
  import Browser from "./Browser.svelte";
  import { shown, signed } from "./figures";
  import Passages from "./Passages.svelte";
  import type { Sheet, View } from "./view.svelte";

  const { view, sheet, old, next }: { view: View; sheet: Sheet; old: string; next: string } = $props();
  const stamp = $derived(sheet.stamp);
  const list = new Answer((job) => {
    void stamp;
    const { metric, selection } = untrack(() => sheet.request);
    return api.diffRuns({ job, old, new: next, metric, selection });
  });
  const changes = $derived(list.value?.pages ?? []);

  const current = $derived(changes[Math.min(view.places.changes.cursor, changes.length - 1)]?.[0]);
  const passages = new Answer(async () => {
    const [page, sides] = [current, list.value?.diff];
    if (page === undefined || !sides) return;
    return {
      page,
      ...(await api.textChange({ page, old: sides.old.name, new: sides.new.name, metric: sides.metric })),
    };
  });
  const sight = new Sight();
  $effect(() => void sight.look(current === undefined ? [] : [current]));
  const text = $derived(passages.value?.page === current ? passages.value : undefined);

  function open(at: number): void {
    const excerpts = changes.map(([page]) => (page === text?.page ? (text.lost[0] ?? text.leaked[0]) : undefined));
    view.inspection = { pages: changes.map(([page]) => page), excerpts, at, run: next, runs: [old, next] };
  }
</script>

<Answered answer={list}>
  {#snippet children({ worse, diff: { unit, label, gain, interval, p, tie, unchanged, notes, ...sides } })}
    <div class="summary" role="status">
      <p>
        <strong>
          {label}
          {shown(unit, sides.old.score)} → {shown(unit, sides.new.score)}: {tie
            ? "a tie"
            : gain < 0
              ? "worse"
              : "better"}.
        </strong>
        {count(worse, "page")} worse, {number(changes.length - worse)} better, {number(unchanged)} unchanged.
        <span class="muted">
          Gain {signed(unit, gain)}{interval
            ? `, 95% interval ${interval.map((end) => signed(unit, end)).join(" to ")}`
            : ""}, p = {p.toFixed(4)}.
        </span>
      </p>
      <small class="clip" title={notes.join("\n")}>{notes.join(" ")}</small>
    </div>
    {#if changes.length > 0}
      <Browser
        label="Changed pages"
        items={changes}
        headings={["Page, worst change first", "From", "To", "Gain"]}
        cells={([page, from, to, gain]) => [page, shown(unit, from), shown(unit, to), signed(unit, gain)]}
        onopen={open}
        bind:place={view.places.changes}
      >
        {#snippet detail([page, , , , failure], at)}
          <div class="row">
            <h2 class="grow clip" title={sight.get(page)?.url}>{page}</h2>
            <button onclick={() => open(at)}>Show on the page</button>
          </div>
          {#if failure}<p class="problem">{sides.new.name} failed here: {failure}</p>{/if}
          {#if text}
            <Passages title="Newly lost" passages={text.lost} />
            <Passages title="Newly leaked" passages={text.leaked} />
            <Passages title="No longer lost" passages={text.recovered} />
            <Passages title="No longer leaked" passages={text.removed} />
            <small>These are the longest passages of each kind. The page shows them all.</small>
          {:else if passages.failure}<p class="problem">{passages.failure.message}</p>
          {/if}
        {/snippet}
      </Browser>
    {:else}
      <p class="empty muted">The two runs score the same on every page.</p>
    {/if}
  {/snippet}
</Answered>

<style>
  .summary {
    display: grid;
    padding: var(--space-2) var(--space-3);
    border-bottom: 1px solid var(--line);
  }
</style>
