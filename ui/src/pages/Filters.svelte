<script lang="ts">
  import PageFilter from "../controls/PageFilter.svelte";
  import Status from "../controls/Status.svelte";
  import { keyName } from "../keys";
  import type { Overview } from "../types/Overview";
  import type { PageSelection } from "../types/PageSelection";
  import type { PageStatus } from "../types/PageStatus";
  import { number } from "../words";
  import { hasCondition, query, toggleCondition } from "./query.svelte";

  const { project }: { project: Overview } = $props();
  let search: HTMLInputElement;
  const counts = $derived(Object.entries(project.counts) as [PageStatus, number][]);
  /** Conditions without a button of their own. */
  const chips = $derived(
    query.selection.filter(({ field, value }) => field !== "status" || !(value in project.counts)),
  );

  function choose(conditions: PageSelection): void {
    query.selection = [...query.selection.filter((condition) => !chips.includes(condition)), ...conditions];
  }
</script>

<svelte:window onkeydown={(event) => keyName(event) === "Mod+f" && search.focus()} />

<div class="bar wrapping" role="search">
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
  <PageFilter fields={project.fields} bind:selection={() => chips, choose} />
</div>

<style>
  input {
    width: 260px;
    appearance: none;
  }
</style>
