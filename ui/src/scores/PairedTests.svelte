<script lang="ts">
  import type { Leaderboard } from "../types/Leaderboard";
  import { signed } from "./figures";
  import type { View } from "./view.svelte";

  const { view, board }: { view: View; board: Leaderboard } = $props();
</script>

{#if board.comparisons.length === 0}
  <div class="empty">
    <h2>Nothing to compare yet</h2>
    <p class="muted">Run a cleaner to learn whether it differs from the others by more than chance.</p>
  </div>
{:else}
  <div class="sheet">
    <div class="muted">
      <p>
        Each pair's difference in {board.columns[0]?.label} on the same pages. A tie is one that another sample of sites could
        well reverse.
      </p>
      {#each board.notes as note, index (index)}<p>{note}</p>{/each}
    </div>
    <table>
      <thead>
        <tr>
          <th>Run</th>
          <th>Against</th>
          {#each ["Difference", "95% interval", "p"] as heading (heading)}<th class="number">{heading}</th>{/each}
          <th>Verdict</th>
          <th><span class="spoken">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        {#each board.comparisons as { runs: [run, against], difference, interval, p, tie }, index (index)}
          <tr>
            <th scope="row">{run}</th>
            <td>{against}</td>
            <td class="number">{signed(board.unit, difference)}</td>
            <td class="number">{interval?.map((end) => signed(board.unit, end)).join(" to ") ?? "–"}</td>
            <td class="number">{p.toFixed(4)}</td>
            <td class={{ muted: tie }}>{tie ? "tie" : "better"}</td>
            <td>
              <button
                class="quiet"
                aria-label="Changes from {against} to {run}"
                onclick={() => view.compare(against, run)}
              >
                Changes
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  table {
    max-width: 900px;
  }

  button {
    color: var(--gold-ink);
  }
</style>
