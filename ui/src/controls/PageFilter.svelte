<!-- Chooses pages by their fields. -->
<script lang="ts">
  import { fieldValues } from "../api";
  import type { Condition } from "../types/Condition";
  import type { PageSelection } from "../types/PageSelection";
  import { conditions } from "../words";

  let { fields, selection = $bindable() }: { fields: string[]; selection: PageSelection } = $props();
  let field = $state("");

  const without = ({ field, value }: Condition): PageSelection =>
    selection.filter((other) => other.field !== field || other.value !== value);

  function add(condition: Condition): void {
    [selection, field] = [[...without(condition), condition], ""];
  }
</script>

<select bind:value={field} aria-label="Filter by">
  <option value="">Filter by…</option>
  {#each ["site", "language", ...fields] as name (name)}<option>{name}</option>{/each}
</select>
{#if field}
  {#await fieldValues({ name: field }) then values}
    <select
      aria-label="Value of {field}"
      onchange={({ currentTarget }) => add({ field, value: values[currentTarget.selectedIndex - 1] ?? "" })}
    >
      <option>Choose a value…</option>
      {#each [...values, "(none)"] as value, index (index)}<option>{value}</option>{/each}
    </select>
  {/await}
{/if}
{#each selection as condition (condition)}
  {const label = $derived(conditions([condition]))}
  <button aria-label="Remove the filter {label}" onclick={() => (selection = without(condition))}>{label} ✕</button>
{/each}
