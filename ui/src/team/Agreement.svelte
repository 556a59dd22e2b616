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
  const answer = new Answer(async (job) => {
    void project;
    const asked = { job, selection: $state.snapshot(view.selection) };
    if (view.tab !== "Agreement") return { pages: await api.worstPages(asked) };
    const [agreement, matrix] = await api.agreement(asked);
    return { agreement, matrix };
  });
</script>

<div class="bar wrapping">
  <PageFilter fields={project.fields} bind:selection={view.selection} />
  <small class="grow">On keeping or deleting each word, in percent. Only finished annotations count.</small>
</div>
<Answered {answer}>
  {#snippet children(found)}
    {#if (found.pages?.length ?? found.agreement?.pages) === 0}
      <div class="empty">
        <h2>No agreement to measure yet</h2>
        <p class="muted">It needs a page that two annotators have finished. Assign pages with an overlap.</p>
      </div>
    {:else if found.agreement}
      <Figures agreement={found.agreement} matrix={found.matrix} />
    {:else}
      <WorstPages pages={found.pages} />
    {/if}
  {/snippet}
</Answered>
