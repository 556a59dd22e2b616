<script lang="ts">
  import Status from "../controls/Status.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import type { PageAgreement } from "../types/PageAgreement";
  import { figure } from "./figures";
  import { review } from "./view.svelte";

  const { pages }: { pages: PageAgreement[] } = $props();
  const columns = "minmax(0, 2fr) minmax(0, 5fr) 72px 64px 72px 100px minmax(0, 3fr)";
</script>

<VirtualList label="Pages, the worst first" items={pages} {columns} onopen={(index) => review(pages, index)}>
  {#snippet head()}
    {#each ["Page", "Title"] as label (label)}<span role="columnheader">{label}</span>{/each}
    {#each ["Words F1", "α", "Marker α"] as label (label)}<span role="columnheader" class="number">{label}</span>{/each}
    {#each ["Status", "Annotators"] as label (label)}<span role="columnheader">{label}</span>{/each}
  {/snippet}
  {#snippet row({ page, title, scores, status, annotators })}
    <span role="gridcell" class="clip">{page}</span>
    <span role="gridcell" class="clip" dir="auto">{title}</span>
    <span role="gridcell" class="number">{figure(scores.f1)}</span>
    <span role="gridcell" class="number muted">{figure(scores.alpha)}</span>
    <span role="gridcell" class="number muted">{figure(scores.marker_alpha)}</span>
    <span role="gridcell"><Status {status} /></span>
    <span role="gridcell" class="clip">{annotators.join(", ")}</span>
  {/snippet}
</VirtualList>
