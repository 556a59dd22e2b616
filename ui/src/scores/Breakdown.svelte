<script lang="ts">
  import VirtualList from "../controls/VirtualList.svelte";
  import type { Sheet, View } from "./view.svelte";

  const { view, sheet, groupings }: { view: View; sheet: Sheet; groupings: Set<string> } = $props();
  const table = $derived(sheet.tables[1]);
</script>

<div class="bar">
  <label class="row">
    {sheet.board.columns[0]?.label} by
    <select bind:value={view.by}>
      {#each groupings as name (name)}<option>{name}</option>{/each}
    </select>
  </label>
  <small class="clip">In the mean of groups, each group has the same weight.</small>
</div>
{#if table}
  {const [headings = [], ...groups] = $derived(table.rows)}
  <!-- The mean comes first, where it is seen however many groups there are. -->
  {const rows = $derived([...groups.slice(-1), ...groups.slice(0, -1)])}
  {#key table.title}
    <VirtualList
      label={table.title}
      items={rows}
      columns={headings.map((label, at) => ({
        label,
        number: at > 0,
        width: ["minmax(140px, 260px)", "60px"][at] ?? "minmax(60px, 120px)",
      }))}
    >
      {#snippet row(cells, index)}
        {#each cells as cell, column (column)}
          <span role="gridcell" class={["clip", { number: column > 0, muted: column === 1, mean: index === 0 }]}>
            {cell}
          </span>
        {/each}
      {/snippet}
    </VirtualList>
  {/key}
{/if}

<style>
  .mean {
    font-weight: 600;
  }
</style>
