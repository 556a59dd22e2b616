<!-- Any number of rows of one height, of which only those in sight are drawn. Arrow keys move, and Enter or a click opens. -->
<script lang="ts" module>
  export interface Column {
    label: string;
    /** A track of a CSS grid. One in `fr` gives way however long its cells are. */
    width: string;
    number?: boolean;
    about?: string;
    /** Makes the heading a button. */
    onsort?: () => void;
    sorted?: "ascending" | "descending";
    /** Stands in place of the label. */
    heading?: Snippet;
  }
</script>

<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    items: Item[];
    columns: Column[];
    /** A row's cells, each with the role `gridcell`. */
    row: Snippet<[Item, number]>;
    onopen?: (index: number, click?: MouseEvent) => void;
    /** Hears the keys that the list has no use for, and those that moved it. Returns whether it used one. */
    onkey?: (event: KeyboardEvent, from: number) => boolean;
    /** Hears which rows are drawn. */
    onsight?: (items: Item[]) => void;
    isSelected?: (item: Item) => boolean;
    cursor?: number;
    top?: number;
  }
  let {
    label,
    items,
    columns,
    row,
    onopen,
    onkey,
    onsight,
    isSelected,
    cursor = $bindable(0),
    top = $bindable(0),
  }: Props = $props();

  const ROW = 32;
  const SPARE = 16;
  const ARROWS = { ascending: " ↑", descending: " ↓" };
  const id = $props.id();
  let grid: HTMLElement;
  let height = $state(0);
  const current = $derived(Math.min(cursor, items.length - 1));
  const first = $derived(Math.max(0, Math.floor(top / ROW / SPARE) * SPARE - SPARE));
  const shown = $derived(items.slice(first, first + Math.ceil(height / ROW) + 3 * SPARE));

  $effect(() => onsight?.(shown));
  $effect(() => {
    if (Math.abs(grid.scrollTop - top) > 1) grid.scrollTop = top;
  });

  export function focus(): void {
    grid.focus();
  }

  export function reveal(index: number): void {
    top = Math.min(index * ROW, Math.max(top, (index + 2) * ROW - height));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== grid || items.length === 0) return;
    const screen = Math.floor(height / ROW) - 2;
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -screen, PageDown: screen, Home: -Infinity, End: Infinity }[
      event.key
    ];
    const from = current;
    cursor = Math.max(0, Math.min(items.length - 1, from + (step ?? 0)));
    if (step) reveal(cursor);
    if (event.key === "Enter") onopen?.(cursor);
    if (onkey?.(event, from) || step) event.preventDefault();
  }

  function onclick(event: MouseEvent): void {
    const clicked = (event.target as Element).closest<HTMLElement>("[data-index]");
    if (clicked) onopen?.((cursor = Number(clicked.dataset.index)), event);
  }
</script>

<div
  class={["grid grow", { opens: onopen }]}
  role="grid"
  tabindex="0"
  aria-label={label}
  aria-multiselectable={isSelected && true}
  aria-rowcount={items.length + 1}
  aria-activedescendant={current >= first && current < first + shown.length ? `${id}-${current}` : undefined}
  style:--columns={columns.map(({ width }) => width.replace(/^[\d.]+fr$/, "minmax(0, $&)")).join(" ")}
  bind:this={grid}
  bind:clientHeight={height}
  onscroll={() => (top = grid.scrollTop)}
  {onkeydown}
  {onclick}
>
  <div role="row" class="head" aria-rowindex={1}>
    {#each columns as { label, number, about, onsort, sorted, heading }, index (index)}
      <span role="columnheader" class={{ number, clip: !heading }} title={about ?? label} aria-sort={sorted}>
        {#if heading}{@render heading()}{:else if onsort}<button class="quiet" onclick={onsort}>
            {label}{sorted && ARROWS[sorted]}
          </button>{:else}{label}{/if}
      </span>
    {/each}
  </div>
  <div role="rowgroup" style:height="{items.length * ROW}px" style:padding-top="{first * ROW}px">
    {#each shown as item, offset (first + offset)}
      {const index = $derived(first + offset)}
      <div
        role="row"
        id="{id}-{index}"
        data-index={index}
        aria-rowindex={index + 2}
        aria-selected={isSelected?.(item)}
        class={{ cursor: index === current }}
      >
        {@render row(item, index)}
      </div>
    {/each}
  </div>
</div>

<style>
  .grid {
    overflow-y: auto;
    background: var(--paper);
    outline: none;
  }

  [role="row"] {
    display: grid;
    grid-template-columns: var(--columns);
    gap: var(--space-3);
    align-items: center;
    height: 32px;
    padding-inline: var(--space-3);
    border-bottom: 1px solid var(--hover);
  }

  /* A column keeps one edge, whichever way a cell's text runs. */
  .grid :global([dir="auto"]) {
    text-align: left;
  }

  .opens [data-index] {
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
  }

  .opens [data-index]:hover {
    background: var(--hover);
  }

  .grid [role="row"][aria-selected="true"] {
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
