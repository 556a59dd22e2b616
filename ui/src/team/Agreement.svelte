<!-- The two tabs that show agreement. -->
<script lang="ts">
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import PageFilter from "../controls/PageFilter.svelte";
  import type { Overview } from "../types/Overview";
  import Figures from "./Figures.svelte";
  import * as api from "./api";
  import { view } from "./view.svelte";
  import WorstPages from "./WorstPages.svelte";

  const { project }: { project: Overview } = $props();
  const answer = new Answer(
    (job) => (void project, api.agreement({ job, selection: $state.snapshot(view.selection) })),
  );
</script>

<div class="bar wrapping">
  <PageFilter fields={project.fields} bind:selection={view.selection} />
  <small class="grow">On keeping or deleting each word, in percent. Only finished annotations count.</small>
</div>
<Answered {answer}>
  {#snippet children([agreement, matrix])}
    {#if agreement.pages === 0}
      <div class="empty">
        <h2>No agreement to measure yet</h2>
        <p class="muted">It needs a page that two annotators have finished. Assign pages with an overlap.</p>
      </div>
    {:else if view.tab === "Agreement"}
      <Figures {agreement} {matrix} />
    {:else}
      <WorstPages pages={agreement.per_page} />
    {/if}
  {/snippet}
</Answered>
