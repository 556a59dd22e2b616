<!-- What a job left out or found fault with, and why. -->
<script lang="ts">
  import type { SkippedItem } from "../types/SkippedItem";
  import { count, number } from "../words";

  const { skipped, title }: { skipped: SkippedItem[]; title?: string } = $props();
  const MOST = 200;
</script>

{#if skipped.length > 0}
  <h3>{title ?? `Skipped ${count(skipped.length, "item")}`}</h3>
  <ul>
    {#each skipped.slice(0, MOST) as { item, cause }, index (index)}
      <li><code>{item}</code>: {cause}</li>
    {/each}
    {#if skipped.length > MOST}<li>and {number(skipped.length - MOST)} more</li>{/if}
  </ul>
{/if}

<style>
  ul {
    margin: 0;
    padding-inline-start: var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
