<!-- How the page is coloured, and which kinds of mistake are listed. -->
<script lang="ts">
  import type { SvelteSet } from "svelte/reactivity";
  import { number } from "../words";
  import { type Kind, kinds, type Mistake } from "./mistakes";

  const { mistakes, unlisted }: { mistakes: Mistake[]; unlisted: SvelteSet<Kind> } = $props();
</script>

<div class="bar wrapping" role="group" aria-label="Legend">
  <span class="right">Rightly kept</span>
  <span class="leaked">{kinds.leaked.label}</span>
  <span class="lost">{kinds.lost.label}</span>
  <span class="muted">Rightly dropped</span>
</div>
{#if mistakes.length > 0}
  <div class="bar wrapping" role="group" aria-label="Mistakes to list">
    {#each Object.keys(kinds) as Kind[] as kind (kind)}
      {const found = $derived(mistakes.filter((mistake) => mistake.kind === kind).length)}
      {#if found > 0}
        <label class="row" title={kinds[kind].about}>
          <input
            type="checkbox"
            checked={!unlisted.has(kind)}
            onchange={() => unlisted.delete(kind) || unlisted.add(kind)}
          />
          <small>{kinds[kind].label} {number(found)}</small>
        </label>
      {/if}
    {/each}
  </div>
{/if}

<style>
  span {
    padding-inline: var(--space-1);
    font-size: var(--type-small);
  }

  .bar {
    min-height: 32px;
  }

  label {
    gap: var(--space-1);
  }

  /* As in frame.css, which the window's tokens don't reach. */
  .right {
    background: #2f9e5d33;
  }

  .leaked {
    background: #e5484d4d;
    text-decoration: line-through;
  }

  .lost {
    background: #f5a62366;
    text-decoration: underline;
  }
</style>
