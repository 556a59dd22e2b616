<script lang="ts">
  import * as api from "../api";
  import Status from "../controls/Status.svelte";
  import { keyName } from "../keys";
  import type { Overview } from "../types/Overview";
  import type { PageStatus } from "../types/PageStatus";
  import { number } from "../words";
  import { hasCondition, query, toggleCondition } from "./query.svelte";

  const { project }: { project: Overview } = $props();
  let field = $state("");
  let search: HTMLInputElement;
  const counts = $derived(Object.entries(project.counts) as [PageStatus, number][]);
  /** Conditions without a button of their own. */
  const chips = $derived(
    query.selection.filter(({ field, value }) => field !== "status" || !(value in project.counts)),
  );

  function add(value: string): void {
    if (!hasCondition(field, value)) toggleCondition(field, value);
    field = "";
  }
</script>

<svelte:window onkeydown={(event) => keyName(event) === "Mod+f" && search.focus()} />

<div class="bar" role="search">
  <input
    type="search"
    bind:this={search}
    bind:value={query.search}
    aria-label="Search pages"
    placeholder="Search titles, addresses, fields"
  />
  {#each counts as [status, pages] (status)}
    <button
      class="quiet"
      aria-pressed={hasCondition("status", status)}
      onclick={() => toggleCondition("status", status)}
    >
      <Status {status} /><small>{number(pages)}</small>
    </button>
  {/each}
  <select bind:value={field} aria-label="Filter by">
    <option value="">Filter by…</option>
    {#each ["site", "language", ...project.fields] as name (name)}<option>{name}</option>{/each}
  </select>
  {#if field}
    {#await api.fieldValues({ name: field }) then values}
      <select
        aria-label="Value of {field}"
        onchange={(event) => add(values[event.currentTarget.selectedIndex - 1] ?? "")}
      >
        <option>Choose a value…</option>
        {#each values as value (value)}<option>{value}</option>{/each}
        <option>(none)</option>
      </select>
    {/await}
  {/if}
  {#each chips as { field, value } (`${field}=${value}`)}
    <button aria-label="Remove the filter {field} {value}" onclick={() => toggleCondition(field, value)}>
      {field}: {value || "(none)"} ✕
    </button>
  {/each}
</div>

<style>
  .bar {
    flex-wrap: wrap;
    padding-block: var(--space-1);
  }

  input {
    width: 260px;
    appearance: none;
  }

  select {
    max-width: 220px;
  }
</style>
