<!-- One quiet line under the text: how much there is to check, or the spot at hand. -->
<script lang="ts">
  import { count, percent } from "../words";
  import CommandButton from "./CommandButton.svelte";
  import { commands } from "./commands";
  import type { Workbench } from "./workbench.svelte";

  const { bench }: { bench: Workbench } = $props();
  const { current, spots, feedback } = $derived(bench.attention);
  const waiting = $derived.by(() => {
    const doubts = spots.filter(({ id }) => id.kind === "doubt").length;
    if (feedback)
      return `You scored ${percent(feedback.score)}, with ${count(spots.length, "difference")} from the gold`;
    if (spots[0]?.id.kind === "disagreement") return `${count(spots.length, "disagreement")} to settle`;
    const parts = [spots.length > doubts && count(spots.length - doubts, "hint"), doubts > 0 && count(doubts, "doubt")];
    return parts.filter(Boolean).join(" and ");
  });
</script>

{#if waiting}
  <div class={["spot row", { open: current || feedback }]}>
    {#if current}
      <p class="grow">
        {current.message}
        {#if current.rule}<small>Rule {current.rule}</small>{/if}
        {#if current.id.kind === "disagreement"}<small>Take a version with its number, or keep the result.</small>{/if}
      </p>
      {#if current.fix}<CommandButton {bench} run={commands.fix} class="">
          {current.fix[1]} <kbd>f</kbd>
        </CommandButton>{/if}
      {#if !feedback}<CommandButton {bench} run={commands.dismiss}>Leave it <kbd>d</kbd></CommandButton>{/if}
    {:else}
      <p class={{ muted: !feedback, grow: feedback }} role={feedback && "status"}>{waiting}</p>
    {/if}
    {#if spots.length > 0}<CommandButton {bench} run={commands.nextSpot}>
        {current ? "Next" : "Show"} <kbd>n</kbd>
      </CommandButton>{/if}
  </div>
{/if}

<style>
  /* It floats over the text, so that the text never moves when it comes or goes. */
  .spot {
    position: absolute;
    inset: auto var(--space-4) var(--space-2) auto;
    padding: 2px 2px 2px var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--ground);
    font-size: var(--type-small);
  }

  .open p {
    flex-basis: 220px;
  }

  .open {
    flex-wrap: wrap;
    justify-content: end;
    left: var(--space-2);
    padding-block: var(--space-2);
    padding-right: var(--space-2);
    border-color: var(--gold);
    font-size: var(--type-body);
  }
</style>
