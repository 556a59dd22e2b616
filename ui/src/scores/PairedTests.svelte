<script lang="ts">
  import type { Sheet, View } from "./view.svelte";

  const { view, sheet }: { view: View; sheet: Sheet } = $props();
  const { board } = $derived(sheet);
  const { rows, is_figure } = $derived(sheet.tests);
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
          {#each rows[0] as heading, column (column)}<th class={{ number: is_figure[column] }}>{heading}</th>{/each}
          <th><span class="spoken">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        {#each board.comparisons as { runs: [run, against], tie }, index (index)}
          <tr class={{ muted: tie }}>
            {#each rows[index + 1] as cell, column (column)}<td class={{ number: is_figure[column], name: column < 2 }}>
                {cell}
              </td>{/each}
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
