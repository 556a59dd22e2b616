<script lang="ts">
  import { Sight } from "../controls/sight.svelte";
  import Status from "../controls/Status.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import type { AgreementRow } from "../types/AgreementRow";
  import { figure } from "./figures";
  import { review } from "./view.svelte";

  const { pages }: { pages: AgreementRow[] } = $props();
  const columns = [
    { label: "Page", width: "2fr" },
    { label: "Title", width: "5fr" },
    { label: "Words F1", width: "72px", number: true },
    { label: "α", width: "64px", number: true },
    { label: "Marker α", width: "72px", number: true },
    { label: "Status", width: "100px" },
    { label: "Annotators", width: "3fr" },
  ];
  const sight = new Sight();
</script>

<VirtualList
  label="Pages, the worst first"
  items={pages}
  {columns}
  onsight={(rows) => sight.look(rows.map(({ page }) => page))}
  onopen={(index) => review(pages, index)}
>
  {#snippet row({ page, annotators, figures: [f1, alpha, markers] })}
    {const summary = $derived(sight.get(page))}
    <span role="gridcell" class="clip">{page}</span>
    <span role="gridcell" class="clip" dir="auto">{summary?.title}</span>
    <span role="gridcell" class="number">{figure(f1)}</span>
    <span role="gridcell" class="number muted">{figure(alpha)}</span>
    <span role="gridcell" class="number muted">{figure(markers)}</span>
    <span role="gridcell">
      {#if summary}<Status status={summary.status} />{/if}
    </span>
    <span role="gridcell" class="clip">{annotators.join(", ")}</span>
  {/snippet}
</VirtualList>
