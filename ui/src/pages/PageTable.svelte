<!-- The pages that a search found. Only those in sight are fetched. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { SvelteSet } from "svelte/reactivity";
  import { Sight } from "../controls/sight.svelte";
  import Status from "../controls/Status.svelte";
  import VirtualList, { type Column } from "../controls/VirtualList.svelte";
  import { keyName } from "../keys";
  import { shell } from "../shell/shell.svelte";
  import type { PageId } from "../types/PageId";
  import type { PageOrder } from "../types/PageOrder";
  import { number, percent } from "../words";
  import { place, query } from "./query.svelte";

  const { ids, chosen, onremove }: { ids: PageId[]; chosen: SvelteSet<PageId>; onremove: () => void } = $props();

  const by = (order: PageOrder): Pick<Column, "onsort" | "sorted"> => ({
    onsort: () => Object.assign(query, { order, descending: query.order === order && !query.descending }),
    sorted: query.order !== order ? undefined : query.descending ? "descending" : "ascending",
  });
  const columns: Column[] = $derived([
    { label: "Select all", width: "20px", heading: selectAll },
    { label: "Page", width: "3fr", ...by("import") },
    { label: "Title", width: "6fr", ...by("title") },
    { label: "Status", width: "96px", ...by("status") },
    { label: "Site", width: "3fr", ...by("site") },
    { label: "Lang.", width: "48px", ...by("language") },
    { label: "Words", width: "56px", number: true, ...by("length") },
    {
      label: "Coverage",
      width: "72px",
      number: true,
      about: "How much of the imported gold is on the page",
      ...by("coverage"),
    },
    { label: "Annotators", width: "minmax(72px, 2fr)" },
    { label: "Fields", width: "2.5fr" },
  ]);

  let list: VirtualList<PageId>;
  let anchor = 0;
  const sight = new Sight();

  onMount(() => {
    if (document.activeElement === document.body) list.focus();
  });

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
</script>

{#snippet selectAll()}
  <input type="checkbox" aria-label="Select all" checked={chosen.size === ids.length} onchange={chooseAll} />
{/snippet}

<VirtualList
  bind:this={list}
  label="Pages"
  items={ids}
  {columns}
  {onopen}
  {onkey}
  onsight={sight.look}
  isSelected={(id) => chosen.has(id)}
  bind:cursor={place.cursor}
  bind:top={place.top}
>
  {#snippet row(id)}
    {const page = $derived(sight.get(id))}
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
