<!-- How the page is coloured, and which kinds of mistake are listed. -->
<script lang="ts">
  import type { SvelteSet } from "svelte/reactivity";
  import frameCss from "../frame/frame.css?raw";
  import type { Layer } from "../frame/messages";
  import { number } from "../words";
  import { type Kind, kinds, type Mistake } from "./mistakes";

  const { mistakes, unlisted }: { mistakes: Mistake[]; unlisted: SvelteSet<Kind> } = $props();

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(frameCss);

  /** Draws a label with the page's own rules, which a shadow root keeps from the rest of the window. */
  const drawnAs = (layer: Layer) => (label: HTMLElement) => {
    const root = label.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = `<x-t x-${layer}><slot></slot></x-t>`;
  };
</script>

<div class="bar wrapping" role="group" aria-label="Legend">
  <span {@attach drawnAs("right")}>Rightly kept</span>
  <span {@attach drawnAs("leaked")}>{kinds.leaked.label}</span>
  <span {@attach drawnAs("lost")}>{kinds.lost.label}</span>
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
</style>
