<!-- What a job left out or found fault with, and why. -->
<script lang="ts">
  import type { SkippedItem } from "../types/SkippedItem";
  import { count, number, quoted } from "../words";

  const {
    skipped,
    total = skipped.length,
    title,
  }: { skipped: SkippedItem[]; total?: number; title?: string } = $props();
  const shown = $derived(skipped.slice(0, 200));
</script>

{#if skipped.length > 0}
  <h3>{title ?? `Skipped ${count(total, "item")}`}</h3>
  <ul>
    {#each shown as { item, cause }, index (index)}
      <li><code>{item}</code>: {quoted(cause)}</li>
    {/each}
    {#if total > shown.length}<li>and {number(total - shown.length)} more</li>{/if}
  </ul>
{/if}

<style>
  ul {
    margin: 0;
    padding-inline-start: var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
