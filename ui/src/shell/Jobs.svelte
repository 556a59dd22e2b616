<script lang="ts">
  import * as api from "../api";
  import { number } from "../words";
  import { running } from "./jobs.svelte";
</script>

{#each running as [job, { stage, done, total }] (job)}
  <div class="row">
    <span class="clip">{stage}</span>
    {#if total}<progress aria-label={stage} value={done} max={total}></progress>{/if}
    <small class="number">{number(done)}{total ? ` of ${number(total)}` : ""}</small>
    <button type="button" onclick={() => api.cancelJob({ job })}>Stop</button>
  </div>
{/each}

<style>
  progress {
    flex: 0 100 auto;
    min-width: 32px;
  }
</style>
