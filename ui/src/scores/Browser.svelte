<!-- A list, and beside it more about the row that the cursor is on. A click chooses a row, and Enter or a double click opens it. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import type { Place } from "./view.svelte";

  interface Props {
    label: string;
    items: Item[];
    /** The first column takes the room that the others, which hold figures, leave. */
    headings: string[];
    cells: (item: Item) => string[];
    place: Place;
    detail: Snippet<[Item, number]>;
    onopen?: (index: number) => void;
  }
  let { label, items, headings, cells, place = $bindable(), detail, onopen }: Props = $props();
  const at = $derived(Math.min(place.cursor, items.length - 1));
  const current = $derived(items[at]);
</script>

<div class="browser grow">
  <div class="screen">
    <VirtualList
      {label}
      {items}
      columns={headings.map((label, at) => ({ label, number: at > 0, width: at > 0 ? "64px" : "1fr" }))}
      onopen={(index, click) => click?.detail === 1 || onopen?.(index)}
      isSelected={(item) => item === current}
      bind:cursor={place.cursor}
      bind:top={place.top}
    >
      {#snippet row(item)}
        {#each cells(item) as cell, column (column)}<span role="gridcell" class={["clip", { number: column > 0 }]}>
            {cell}
          </span>{/each}
      {/snippet}
    </VirtualList>
  </div>
  <section class="sheet" aria-label="Details">
    {#if current !== undefined}{@render detail(current, at)}{/if}
  </section>
</div>

<style>
  .browser {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr);
  }

  section {
    border-inline-start: 1px solid var(--line);
  }
</style>
