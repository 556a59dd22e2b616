<script lang="ts">
  import type { CollectPreview } from "../types/CollectPreview";
  import { number } from "../words";
  import Lines from "./Lines.svelte";

  const { preview, onclose }: { preview: CollectPreview; onclose: () => void } = $props();
  const { lines, counts } = $derived(preview.log);
  const queued = $derived(counts.queued ?? 0);
</script>

<div class="bar">
  <h2>Dry run</h2>
  <p class="grow clip muted" role="status">
    {number(queued)}
    {queued === 1 ? "address" : "addresses"} to start with. No page was fetched.
  </p>
  <button onclick={onclose}>Show the log</button>
</div>
{#if preview.queries.length > 0}
  <label class="field">
    <span>Queries</span>
    <textarea readonly rows={Math.min(preview.queries.length, 5)} value={preview.queries.join("\n")}></textarea>
  </label>
{/if}
<Lines {lines} total={Object.values(counts).reduce((sum, count) => sum + count, 0)} />

<style>
  .field {
    padding: var(--space-3);
  }
</style>
