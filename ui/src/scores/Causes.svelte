<!-- What to fix first in a run. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { ErrorCause } from "../types/ErrorCause";
  import { count, number } from "../words";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import * as api from "./api";
  import Browser from "./Browser.svelte";
  import { shown } from "./figures";
  import RunChoice from "./RunChoice.svelte";
  import { runNames, type Sheet, type View } from "./view.svelte";

  const { view, sheet }: { view: View; sheet: Sheet } = $props();
  const names = $derived(runNames(sheet));
  const run = $derived(view.runAmong(names));
  const stamp = $derived(sheet.stamp);
  const causes = new Answer(
    (job) => (void stamp, api.errorCauses({ job, run, selection: untrack(() => sheet.request.selection) })),
  );

  function open(cause: ErrorCause | undefined, at: number): void {
    if (!cause) return;
    const [pages, excerpts] = [cause.examples.map(({ page }) => page), cause.examples.map(({ text }) => text)];
    view.inspection = { pages, excerpts, at, run, runs: names };
  }
</script>

<div class="bar">
  <RunChoice label="Run" {names} value={run} onchoose={(name) => (view.run = name)} />
  <small class="clip">The cost is about how many points of the words F1 each kind of error takes away.</small>
</div>
<Answered answer={causes}>
  {#snippet children(causes)}
    {#if causes.length === 0}
      <p class="empty muted">{run} has no errors against a gold text on these pages.</p>
    {:else}
      <Browser
        label="Causes of errors"
        items={causes}
        headings={["Cause", "Cost", "Words", "Pages"]}
        cells={({ label, cost, words, pages }) => [label, shown("share", cost), number(words), number(pages)]}
        onopen={(index) => open(causes[index], 0)}
        bind:place={view.places.causes}
      >
        {#snippet detail(cause)}
          <h2>{cause.label}</h2>
          {#each cause.examples as { page, words, text }, at (page)}
            <div class="row">
              <strong class="grow clip">{page}</strong>
              <small class="number">{count(words, "word")}</small>
              <button aria-label="Show on the page {page}" onclick={() => open(cause, at)}>Show on the page</button>
            </div>
            <blockquote dir="auto">{text}</blockquote>
          {/each}
        {/snippet}
      </Browser>
    {/if}
  {/snippet}
</Answered>
