<script lang="ts">
  import type { Collection } from "./collection.svelte";
  import NumberField from "./NumberField.svelte";
  import TextField from "./TextField.svelte";

  const { collection }: { collection: Collection } = $props();
  const { search } = $derived(collection.options.plan);
</script>

<div class="row">
  <label class="field">
    <span>Service</span>
    <select bind:value={collection.engine}>
      <option value="searxng">SearXNG</option>
      <option value="brave">Brave</option>
    </select>
  </label>
  {#if collection.engine === "searxng"}
    <TextField label="Its address" placeholder="http://localhost:8888" required bind:value={search.searxng} />
  {:else}
    <label class="field grow">
      <span class="clip">API key, never saved</span>
      <input type="password" autocomplete="off" placeholder="From BRAVE_API_KEY" bind:value={collection.key} />
    </label>
  {/if}
</div>
<div class="row">
  {#if collection.source === "seeds"}
    <NumberField label="Queries" bind:value={search.tuples} />
    <NumberField label="Words" bind:value={search.tuple_size} />
  {/if}
  <NumberField label="Results" bind:value={search.results} />
  <TextField label="Country" placeholder="Any" bind:value={search.region} />
</div>
