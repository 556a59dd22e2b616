<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { PageSelection } from "../types/PageSelection";
  import type { SplitOutcome } from "../types/SplitOutcome";
  import type { SplitRequest } from "../types/SplitRequest";
  import { conditions, count } from "../words";
  import * as api from "./api";

  const { selection, isSplit, onclose }: { selection: PageSelection; isSplit: boolean; onclose: () => void } = $props();
  const request: Omit<SplitRequest, "selection"> = $state({ shares: [80, 10, 10], seed: 1, replace: false });
  const wholeNumber = { min: 0, max: 2 ** 32 - 1, required: true };
  let filtered = $state(false);
  let outcome: SplitOutcome | undefined = $state.raw();

  async function submit(): Promise<false> {
    outcome = await watched((job) =>
      api.splitPages({ job, request: { ...request, selection: filtered ? selection : [] } }),
    );
    await shell.refresh();
    return false;
  }
</script>

<Dialog title="Split the pages" action={outcome ? undefined : "Split"} danger={request.replace} {submit} {onclose}>
  {#if outcome}
    <div role="status">
      {#each outcome.parts as { name, pages, sites, starved } (name)}
        <p>
          <strong>{name}</strong>: {starved
            ? "there are too few sites to give it any"
            : `${count(pages, "page")} from ${count(sites, "site")}`}.
        </p>
      {/each}
    </div>
    {#if outcome.kept > 0}<p>{count(outcome.kept, "page")} stayed in the same part as before.</p>{/if}
    <p class="muted">Filter by <code>split</code> to score one part.</p>
  {:else}
    <p>
      This sets each page's field <code>split</code>, and keeps each site in one part. The same seed gives the same
      split.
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
    {#if selection.length > 0}
      <label class="row">
        <input type="checkbox" bind:checked={filtered} /> Only pages with {conditions(selection)}
      </label>
    {/if}
  {/if}
</Dialog>

<style>
  [type="number"] {
    width: 100%;
  }
</style>
