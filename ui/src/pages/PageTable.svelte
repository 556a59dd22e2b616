<!-- Any number of pages. Only the rows in sight are fetched and drawn. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { SvelteSet } from "svelte/reactivity";
  import * as api from "../api";
  import Status from "../controls/Status.svelte";
  import { keyName } from "../keys";
  import { shell } from "../shell/shell.svelte";
  import type { PageId } from "../types/PageId";
  import type { PageOrder } from "../types/PageOrder";
  import type { PageSummary } from "../types/PageSummary";
  import { number, percent } from "../words";
  import { place, query } from "./query.svelte";

  const { ids, chosen, onremove }: { ids: PageId[]; chosen: SvelteSet<PageId>; onremove: () => void } = $props();

  const ROW = 32;
  const SPARE = 16;
  const columns: { label: string; order?: PageOrder; number?: boolean }[] = [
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

  let grid: HTMLElement;
  let top = $state(place.top);
  let height = $state(0);
  let wanted = $state(place.cursor);
  let anchor = 0;
  let pages: Map<PageId, PageSummary> = $state.raw(new Map());
  const cursor = $derived(Math.min(wanted, ids.length - 1));
  const first = $derived(Math.max(0, Math.floor(top / ROW / SPARE) * SPARE - SPARE));
  const shown = $derived(ids.slice(first, first + Math.ceil(height / ROW) + 3 * SPARE));

  $effect(() => {
    let stale = false;
    const ids = shown;
    void shell.attempt(async () => {
      const found = await api.summaries({ ids });
      if (!stale) pages = new Map(found.map((page) => [page.id, page]));
    });
    return () => (stale = true);
  });

  onMount(() => {
    grid.scrollTop = top;
    if (document.activeElement === document.body) grid.focus();
    return () => Object.assign(place, { top, cursor });
  });

  function open(index: number): void {
    wanted = index;
    if (ids[index] !== undefined) void shell.go({ name: "annotate", route: { pages: ids, first: ids[index] } });
  }

  function choose(index: number, range: boolean): void {
    const id = ids[index];
    if (range) ids.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).forEach((id) => chosen.add(id));
    else if (id !== undefined && !chosen.delete(id)) chosen.add(id);
    anchor = wanted = index;
  }

  function chooseAll(): void {
    if (chosen.size === ids.length) chosen.clear();
    else ids.forEach((id) => chosen.add(id));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== grid) return;
    const screen = Math.floor(height / ROW) - 2;
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -screen, PageDown: screen, Home: -Infinity, End: Infinity }[
      event.key
    ];
    const name = keyName(event);
    if (step) {
      anchor = cursor;
      wanted = Math.max(0, Math.min(ids.length - 1, cursor + step));
      if (event.shiftKey) choose(cursor, true);
      grid.scrollTop = Math.min(cursor * ROW, Math.max(grid.scrollTop, (cursor + 2) * ROW - height));
    } else if (name === "Enter") open(cursor);
    else if (name === "Space") choose(cursor, false);
    else if (name === "Mod+a") chooseAll();
    else if (name === "Escape") chosen.clear();
    else if (name === "Delete" && chosen.size > 0) onremove();
    else return;
    event.preventDefault();
  }

  function onclick({ target, shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const row = (target as Element).closest<HTMLElement>("[data-index]");
    if (!row) return;
    if (shiftKey || ctrlKey || metaKey || (target as Element).closest(".box"))
      choose(Number(row.dataset.index), shiftKey);
    else open(Number(row.dataset.index));
  }

  function sort(order: PageOrder): void {
    Object.assign(query, { order, descending: query.order === order && !query.descending });
  }
</script>

<div
  class="grid grow"
  role="grid"
  tabindex="0"
  aria-label="Pages"
  aria-multiselectable="true"
  aria-rowcount={ids.length + 1}
  aria-activedescendant={cursor >= first && cursor < first + shown.length ? `page-row-${cursor}` : undefined}
  bind:this={grid}
  bind:clientHeight={height}
  onscroll={() => (top = grid.scrollTop)}
  {onkeydown}
  {onclick}
>
  <div role="row" class="head" aria-rowindex={1}>
    <span role="columnheader">
      <input type="checkbox" aria-label="Select all" checked={chosen.size === ids.length} onchange={chooseAll} />
    </span>
    {#each columns as { label, order, number } (label)}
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
  </div>
  <div role="rowgroup" style:height="{ids.length * ROW}px" style:padding-top="{first * ROW}px">
    {#each shown as id, offset (id)}
      {const index = $derived(first + offset)}
      {const page = $derived(pages.get(id))}
      <div
        role="row"
        id="page-row-{index}"
        data-index={index}
        aria-rowindex={index + 2}
        aria-selected={chosen.has(id)}
        class={{ cursor: index === cursor }}
      >
        <span role="gridcell" class="box">
          <input type="checkbox" tabindex="-1" aria-label="Select {id}" checked={chosen.has(id)} />
        </span>
        <span role="gridcell" class="clip" title={id}>{id}</span>
        {#if page}
          <span role="gridcell" class="clip" title={page.url}><bdi>{page.title}</bdi></span>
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
      </div>
    {/each}
  </div>
</div>

<style>
  .grid {
    overflow-y: auto;
    background: var(--paper);
    outline: none;
    -webkit-user-select: none;
    user-select: none;
  }

  [role="row"] {
    display: grid;
    grid-template-columns: 20px minmax(0, 3fr) minmax(0, 6fr) 100px minmax(0, 3fr) 52px 60px 76px minmax(0, 2fr) minmax(
        0,
        2.5fr
      );
    gap: var(--space-3);
    align-items: center;
    height: 32px;
    padding-inline: var(--space-3);
    border-bottom: 1px solid var(--hover);
  }

  [data-index] {
    cursor: pointer;
  }

  [data-index]:hover {
    background: var(--hover);
  }

  [aria-selected="true"] {
    background: var(--gold-wash);
  }

  .grid:focus .cursor {
    box-shadow: inset 0 0 0 2px var(--focus);
  }

  .head {
    position: sticky;
    top: 0;
    z-index: 1;
    border-color: var(--line);
    background: var(--paper);
    color: var(--muted);
    font-size: var(--type-small);
    font-weight: 600;
  }

  .head button {
    padding: 0;
    border: 0;
  }
</style>
