<script lang="ts">
  import type { Workbench } from "../annotate/workbench.svelte";
  import { keyLabel } from "../keys";
  import { lessons } from "./lessons";
  import { leaveTutorial } from "./start";

  const { bench }: { bench: Workbench } = $props();
  const PRACTICE = lessons.length - 2;
  let number = $state(0);
  const lesson = $derived(lessons[number]);
  const isLast = $derived(number === lessons.length - 1);

  $effect(() => {
    // Finishing the first page early passes over what was left of its lessons.
    if (bench.provenance?.role === "practice" && number < PRACTICE) number = PRACTICE;
    else if (lesson?.isPassed(bench, bench.used)) number++;
  });
</script>

<section class="bar" aria-label="Tutorial">
  <strong class="number">{number + 1} of {lessons.length}</strong>
  <p class="grow" aria-live="polite">
    {#each lesson?.text.split("`") ?? [] as part, index (index)}
      {#if index % 2}<kbd>{keyLabel(part)}</kbd>{:else}{part}{/if}
    {/each}
  </p>
  {#if !isLast}<button class="quiet" onmousedown={(event) => event.preventDefault()} onclick={() => number++}>
      Skip
    </button>{/if}
  <button class={isLast ? "primary" : "quiet"} onclick={leaveTutorial}>End the tutorial</button>
</section>

<style>
  .bar {
    min-height: 56px;
    gap: var(--space-3);
    background: var(--gold-wash);
  }

  kbd {
    background: var(--paper);
    color: var(--ink);
    font-weight: 600;
  }
</style>
