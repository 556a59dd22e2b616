<!-- What is left to do when no page is. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import { disputes } from "../team/api";
  import { review } from "../team/view.svelte";
  import { count } from "../words";
  import type { Itinerary } from "./itinerary.svelte";
  import type { Workbench } from "./workbench.svelte";

  const { bench, itinerary }: { bench: Workbench; itinerary: Itinerary } = $props();
  const { finished, isQueue } = $derived(itinerary);
  const { gold = 0, disputed = 0 } = $derived(shell.project?.counts ?? {});
  // The counts are those from before the last pages were finished.
  let isFresh = $state(false);
  onMount(() => shell.refresh().then(() => (isFresh = true)));

  const startReview = (): Promise<void> =>
    shell.attempt(async () => review(await watched((job) => disputes({ job })), 0));
</script>

{#if isFresh}
  <div class="empty">
    <h2>{isQueue ? "No page is waiting for you" : "That was the last page of the list"}</h2>
    {#if finished.size > 0}
      <p class="muted">You have finished {count(finished.size, "page")}, and all is saved.</p>
    {:else if Object.keys(shell.project?.counts ?? {}).length === 0}
      <p class="muted">The project has no pages yet.</p>
    {:else if isQueue}
      <p class="muted">Each page is finished, or is assigned to someone other than {bench.annotator}.</p>
    {/if}
    {#if shell.project?.owner}
      <p>Send this file back to whoever gave it to you:<br /><code>{shell.project.path}</code></p>
    {/if}
    <div class="row">
      {#if bench.lastPage !== undefined}
        {const id = $derived(bench.lastPage)}
        <button onclick={() => bench.enqueue(() => bench.open(id))}>Back to the last page</button>
      {/if}
      <button onclick={() => shell.go({ name: "pages" })}>See the pages</button>
      {#if shell.project?.owner === null}
        {#if gold > 0}
          <button class={{ primary: disputed === 0 }} onclick={() => shell.go({ name: "scores" })}>
            See the scores
          </button>
        {/if}
        {#if disputed > 0}<button class="primary" onclick={startReview}>
            Review {count(disputed, "disputed page")}
          </button>{/if}
      {/if}
    </div>
  </div>
{/if}

<style>
  .empty {
    max-width: 720px;
  }
</style>
