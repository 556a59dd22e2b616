<script lang="ts">
  import * as api from "../api";
  import JobDialog from "../controls/JobDialog.svelte";
  import OnlyFiltered from "../controls/OnlyFiltered.svelte";
  import TargetField from "../controls/TargetField.svelte";
  import type { Trained } from "../types/Trained";
  import { count } from "../words";
  import { query } from "./query.svelte";

  const { onclose }: { onclose: () => void } = $props();
  let out = $state("");
  let filtered = $state(true);

  const work = (job: number, force: boolean): Promise<Trained> =>
    api.train({ job, plan: { out, force, base: null, selection: filtered ? query.selection : [] } });

  const leftOut = (trained: Trained): [string, number][] =>
    Object.entries({
      "of the test split": trained.in_test_split,
      "whose gold is largely not on the page": trained.ill_fitting,
      "past the limit on memory": trained.over_budget,
    }).filter(([, pages]) => pages > 0);
</script>

<JobDialog title="Train a cleaner" action="Train" target={out} {work} {onclose}>
  <p>
    Writes a model that has learned from this project's gold, never from its test split. Drafts learn by themselves,
    without this.
  </p>
  <TargetField label="Model file" suffix=".model" bind:path={out} />
  <OnlyFiltered selection={query.selection} bind:checked={filtered} />

  {#snippet outcome(trained)}
    <p role="status"><strong>Learned from {count(trained.pages, "page")}</strong>, starting from {trained.base}.</p>
    {#each leftOut(trained) as [why, pages] (why)}<p>Left out {count(pages, "page")} {why}.</p>{/each}
    {#if trained.validation}
      {const { pages, before, after } = $derived(trained.validation)}
      <p>
        On {count(pages, "page")} held out, a page needs {after.toFixed(1)} edits, against {before.toFixed(1)} before.
      </p>
      {#if after > before}<p class="problem">
          {trained.base} did better as it ships. Use it until there is more gold.
        </p>{/if}
    {:else}
      <p>There were too few pages to hold some out and measure the gain.</p>
    {/if}
    <p class="muted">Wrote <code>{out}</code>. Scores › Run cleaners › A model measures it.</p>
  {/snippet}
</JobDialog>
