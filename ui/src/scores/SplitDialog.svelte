<script lang="ts">
  import JobDialog from "../controls/JobDialog.svelte";
  import OnlyFiltered from "../controls/OnlyFiltered.svelte";
  import type { PageSelection } from "../types/PageSelection";
  import type { SplitOutcome } from "../types/SplitOutcome";
  import type { SplitRequest } from "../types/SplitRequest";
  import { count } from "../words";
  import * as api from "./api";

  const { selection, isSplit, onclose }: { selection: PageSelection; isSplit: boolean; onclose: () => void } = $props();
  const request: Omit<SplitRequest, "selection"> = $state({ shares: [80, 10, 10], seed: 1, replace: false });
  const wholeNumber = { min: 0, max: 2 ** 32 - 1, required: true };
  let filtered = $state(false);

  const work = (job: number): Promise<SplitOutcome> =>
    api.splitPages({ job, request: { ...request, selection: filtered ? selection : [] } });
</script>

<JobDialog title="Split the pages" action="Split" danger={request.replace} {work} {onclose}>
  {#snippet outcome({ parts, kept })}
    <div role="status">
      {#each parts as { name, pages, sites, starved } (name)}
        <p>
          <strong>{name}</strong>: {starved
            ? "there are too few sites to give it any"
            : `${count(pages, "page")} from ${count(sites, "site")}`}.
        </p>
      {/each}
    </div>
    {#if kept > 0}<p>{count(kept, "page")} stayed in the same part as before.</p>{/if}
    <p class="muted">Filter by <code>split</code> to score one part.</p>
  {/snippet}
  <p>
    This sets each page's field <code>split</code>, and keeps each site in one part. The same seed gives the same split.
  </p>
  <div class="row">
    {#each ["Train", "Validation", "Test"] as part, index (part)}
      <label class="field grow">
        <span>{part}</span><input type="number" {...wholeNumber} bind:value={request.shares[index]} />
      </label>
    {/each}
    <label class="field grow">
      <span>Seed</span><input type="number" {...wholeNumber} bind:value={request.seed} />
    </label>
  </div>
  {#if isSplit}
    <label class="row">
      <input type="checkbox" bind:checked={request.replace} /> Split afresh, also the pages that are in a part already
    </label>
  {/if}
  <OnlyFiltered {selection} bind:checked={filtered} />
</JobDialog>
