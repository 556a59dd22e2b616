<script lang="ts">
  import Status from "../controls/Status.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import type { PageAgreement } from "../types/PageAgreement";
  import { figure } from "./figures";
  import { review } from "./view.svelte";

  const { pages }: { pages: PageAgreement[] } = $props();
  const columns = [
    { label: "Page", width: "2fr" },
    { label: "Title", width: "5fr" },
    { label: "Words F1", width: "72px", number: true },
    { label: "α", width: "64px", number: true },
    { label: "Marker α", width: "72px", number: true },
    { label: "Status", width: "100px" },
    { label: "Annotators", width: "3fr" },
  ];
</script>

<VirtualList label="Pages, the worst first" items={pages} {columns} onopen={(index) => review(pages, index)}>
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
