<!-- A save that failed stays in sight until it succeeds or the edits are given up. -->
<script lang="ts">
  import type { Workbench } from "./workbench.svelte";

  const { bench }: { bench: Workbench } = $props();

  async function reload(): Promise<void> {
    await bench.saver.discard();
    if (bench.page) await bench.open(bench.page.page.id, bench.provenance?.role);
  }
</script>

{#if bench.saver.failure}
  <div class="bar" role="alert">
    <p class="grow"><strong>Your last edits are not saved.</strong> {bench.saver.failure.message}</p>
    {#if bench.saver.failure.code !== "conflict"}<button onclick={() => bench.saver.flush()}>Try again</button>{/if}
    <button onclick={() => bench.enqueue(reload)}>Discard them and reload</button>
  </div>
{/if}

<style>
  .bar {
    padding-block: var(--space-2);
    background: var(--bad);
  }

  p {
    color: var(--paper);
  }
</style>
