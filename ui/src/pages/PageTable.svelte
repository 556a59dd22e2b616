<!-- The pages that a search found. Only those in sight are fetched. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { SvelteSet } from "svelte/reactivity";
  import * as api from "../api";
  import Status from "../controls/Status.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import { keyName } from "../keys";
  import { shell } from "../shell/shell.svelte";
  import type { PageId } from "../types/PageId";
  import type { PageOrder } from "../types/PageOrder";
  import type { PageSummary } from "../types/PageSummary";
  import { number, percent } from "../words";
  import { place, query } from "./query.svelte";

  const { ids, chosen, onremove }: { ids: PageId[]; chosen: SvelteSet<PageId>; onremove: () => void } = $props();

  const headings: { label: string; order?: PageOrder; number?: boolean }[] = [
    { label: "Page", order: "import" },
    { label: "Title", order: "title" },
    { label: "Status", order: "status" },
    { label: "Site", order: "site" },
    { label: "Lang.", order: "language" },
    { label: "Words", order: "length", number: true },
    { label: "Coverage", order: "coverage", number: true },
    { label: "Annotators" },
    { label: "Fields" },
  ];
  const columns =
    "20px minmax(0, 3fr) minmax(0, 6fr) 100px minmax(0, 3fr) 52px 60px 76px minmax(0, 2fr) minmax(0, 2.5fr)";

  let list: VirtualList<PageId>;
  let anchor = 0;
  let asked: PageId[] = [];
  let pages: PageSummary[] = $state.raw([]);

  onMount(() => {
    if (document.activeElement === document.body) list.focus();
  });

  async function fetch(ids: PageId[]): Promise<void> {
    asked = ids;
    const found = await shell.attempt(() => api.summaries({ ids }));
    if (found && asked === ids) pages = found;
  }

  function onopen(index: number, click?: MouseEvent): void {
    const first = ids[index];
    if (click && (click.shiftKey || click.ctrlKey || click.metaKey || (click.target as Element).closest(".box")))
      choose(index, click.shiftKey);
    else if (first !== undefined) void shell.go({ name: "annotate", route: { pages: ids, first } });
  }

  function choose(index: number, range: boolean): void {
    const id = ids[index];
    if (range) ids.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).forEach((id) => chosen.add(id));
    else if (id !== undefined && !chosen.delete(id)) chosen.add(id);
    anchor = index;
  }

  function chooseAll(): void {
    if (chosen.size === ids.length) chosen.clear();
    else ids.forEach((id) => chosen.add(id));
  }

  function onkey(event: KeyboardEvent, from: number): boolean {
    const name = keyName(event);
    anchor = from;
    if (name === "Space" || (event.shiftKey && from !== place.cursor)) choose(place.cursor, name !== "Space");
    else if (name === "Mod+a") chooseAll();
    else if (name === "Escape") chosen.clear();
    else if (name === "Delete" && chosen.size > 0) onremove();
    else return false;
    return true;
  }

  function sort(order: PageOrder): void {
    Object.assign(query, { order, descending: query.order === order && !query.descending });
  }
</script>

<VirtualList
  bind:this={list}
  label="Pages"
  items={ids}
  {columns}
  {onopen}
  {onkey}
  onsight={fetch}
  isSelected={(id) => chosen.has(id)}
  bind:cursor={place.cursor}
  bind:top={place.top}
>
  {#snippet head()}
    <span role="columnheader">
      <input type="checkbox" aria-label="Select all" checked={chosen.size === ids.length} onchange={chooseAll} />
    </span>
    {#each headings as { label, order, number } (label)}
      {const sorted = $derived(query.order === order)}
      <span
        role="columnheader"
        class={{ number }}
        aria-sort={sorted ? (query.descending ? "descending" : "ascending") : undefined}
      >
        {#if order}
          <button class="quiet" onclick={() => sort(order)}>
            {label}{sorted ? (query.descending ? " ↓" : " ↑") : ""}
          </button>
        {:else}{label}{/if}
      </span>
    {/each}
  {/snippet}
  {#snippet row(id)}
    {const page = $derived(pages.find((page) => page.id === id))}
    <span role="gridcell" class="box">
      <input type="checkbox" tabindex="-1" aria-label="Select {id}" checked={chosen.has(id)} />
    </span>
    <span role="gridcell" class="clip" title={id}>{id}</span>
    {#if page}
      <span role="gridcell" class="clip" title={page.url} dir="auto">{page.title}</span>
      <span role="gridcell"><Status status={page.status} /></span>
      <span role="gridcell" class="clip muted">{page.site}</span>
      <span role="gridcell" class="muted">{page.language}</span>
      <span role="gridcell" class="number muted">{number(page.length)}</span>
      <span role="gridcell" class="number muted">{page.coverage === null ? "" : percent(page.coverage)}</span>
      <span role="gridcell" class="clip">{page.annotators.join(", ")}</span>
      <small role="gridcell" class="clip">
        {Object.entries(page.fields)
          .map((field) => field.join(": "))
          .join(", ")}
      </small>
    {/if}
  {/snippet}
</VirtualList>
