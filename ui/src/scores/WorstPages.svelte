<!-- Pages by one run's score, or by its difference from another's. -->
<script lang="ts">
  import { Sight } from "../controls/sight.svelte";
  import VirtualList, { type Column } from "../controls/VirtualList.svelte";
  import { shown, signed } from "./figures";
  import RunChoice from "./RunChoice.svelte";
  import { runNames, type Sheet, start, type View } from "./view.svelte";

  const { view, sheet }: { view: View; sheet: Sheet } = $props();
  const { board, pages, page_scores } = $derived(sheet);
  const names = $derived(runNames(sheet));
  const run = $derived(view.runAmong(names));
  const others = $derived(names.filter((name) => name !== run));
  const against = $derived(others.includes(view.against) ? view.against : "");
  const failures = $derived(
    new Map(board.runs.find(({ name }) => name === run)?.failures.map(({ page, cause }) => [page, cause])),
  );

  const columns = $derived.by(() => {
    const scores = page_scores[run] ?? [];
    if (!against)
      return scores.map((values, index) => ({ label: board.columns[index]?.label ?? "", values, write: shown }));
    const [ours = [], theirs = []] = [scores[0], page_scores[against]?.[0]];
    return [
      { label: "Difference", values: ours.map((score, page) => (score ?? 0) - (theirs[page] ?? 0)), write: signed },
      { label: run, values: ours, write: shown },
      { label: against, values: theirs, write: shown },
    ];
  });
  const sorted = $derived(columns.find(({ label }) => label === view.order.column) ?? columns[0]);
  const descending = $derived((board.unit === "count") !== view.order.bestFirst);
  /** Positions in `pages`. */
  const order = $derived.by(() => {
    const [values, sign] = [sorted?.values ?? [], descending ? -1 : 1];
    return [...pages.keys()].sort((a, b) => sign * ((values[a] ?? 0) - (values[b] ?? 0)));
  });

  const headings: Column[] = $derived([
    { label: "Page", width: "3fr" },
    { label: "Title", width: "6fr" },
    { label: "Site", width: "3fr" },
    ...columns.map((column): Column => ({
      label: column.label,
      width: "104px",
      number: true,
      sorted: column !== sorted ? undefined : descending ? "descending" : "ascending",
      onsort: () => change({ order: { column: column.label, bestFirst: column === sorted && !view.order.bestFirst } }),
    })),
  ]);
  const sight = new Sight();
  const idsAt = (positions: number[]): string[] => positions.flatMap((at) => pages[at] ?? []);

  function change(to: Partial<View>): void {
    Object.assign(view, to);
    view.places.pages = start();
  }

  function onopen(at: number): void {
    view.inspection = {
      pages: idsAt(order),
      at,
      run,
      runs: against ? [run, against] : names,
    };
  }
</script>

<div class="bar">
  <RunChoice label="Run" {names} value={run} onchoose={(run) => change({ run })} />
  <RunChoice
    label="Against"
    names={others}
    none="no other run"
    value={against}
    onchoose={(against) => change({ against, order: { column: "", bestFirst: false } })}
  />
  <span class="grow"></span>
  <small class="clip"><kbd>Enter</kbd> shows the errors on a page</small>
</div>
<VirtualList
  label="Pages by score"
  items={order}
  columns={headings}
  {onopen}
  onsight={(items) => sight.look(idsAt(items))}
  bind:cursor={view.places.pages.cursor}
  bind:top={view.places.pages.top}
>
  {#snippet row(at)}
    {const id = $derived(pages[at] ?? "")}
    {const page = $derived(sight.get(id))}
    <span role="gridcell" class="clip" title={id}>{id}</span>
    {#if failures.has(id)}
      <span role="gridcell" class="clip problem">Failed: {failures.get(id)}</span>
    {:else}
      <span role="gridcell" class="clip" title={page?.url} dir="auto">{page?.title}</span>
    {/if}
    <span role="gridcell" class="clip muted">{page?.site}</span>
    {#each columns as column, index (index)}
      <span role="gridcell" class={["number", { muted: column !== sorted }]}>
        {column.write(board.unit, column.values[at] ?? null)}
      </span>
    {/each}
  {/snippet}
</VirtualList>
