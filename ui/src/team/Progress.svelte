<script lang="ts">
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import type { MeanF1 } from "../types/MeanF1";
  import type { Overview } from "../types/Overview";
  import { count, number } from "../words";
  import * as api from "./api";
  import { duration, figure } from "./figures";
  import ReassignDialog from "./ReassignDialog.svelte";
  import { view } from "./view.svelte";

  interface Props {
    project: Overview;
    onassign: () => void;
    onconflicts: () => void;
  }
  const { project, onassign, onconflicts }: Props = $props();

  const MOST_REASONS = 20;
  const answer = new Answer((job) => (void project, api.progress({ job })));
  /** Whose pages are being reassigned. `null` stands for those that were handed back. */
  let from: string | null | undefined = $state();
</script>

{#snippet mean({ pages, f1 }: MeanF1)}
  <td class="number">
    {figure(f1)}
    {#if pages > 0}<br /><small>on {count(pages, "page")}</small>{/if}
  </td>
{/snippet}

<Answered {answer}>
  {#snippet children({ annotators, conflicts, flagged, handed_back, left_ms })}
    {const disputed = $derived(project.counts.disputed ?? 0)}
    {const left = $derived(annotators.reduce((sum, one) => sum + one.left, 0))}
    {#if annotators.length === 0}
      <div class="empty">
        <h2>Nobody has pages yet</h2>
        <p class="muted">
          Assign pages to your annotators, send each a packet, and merge the packets that come back. Pages that several
          people annotate show how far they agree.
        </p>
        <button class="primary" onclick={onassign}>Assign pages…</button>
      </div>
    {:else}
      <div class="sheet">
        <h2>
          {left === 0 ? "Every assigned page is finished" : `${count(left, "annotation")} to go`}{left > 0 && left_ms
            ? `, about ${duration(left_ms)} of work`
            : ""}
        </h2>
        {#if conflicts > 0}
          <div class="row waiting">
            <p class="grow">{count(conflicts, "annotation")} came back in two versions. Both are kept.</p>
            <button onclick={onconflicts}>Choose versions…</button>
          </div>
        {/if}
        {#if disputed + flagged > 0}
          <div class="row waiting">
            <p class="grow">
              {#if disputed > 0}Annotators disagree on {count(disputed, "page")}.{/if}
              {#if flagged > 0}An annotation has changed under the gold of {count(flagged, "page")}.{/if}
            </p>
            <button onclick={() => (view.tab = "To review")}>Review</button>
          </div>
        {/if}
        {#if handed_back.length > 0}
          <div class="row waiting">
            <div class="grow">
              <p>Handed back: {count(handed_back.length, "page")}.</p>
              {#each handed_back.slice(0, MOST_REASONS) as { page, annotator, reason }, index (index)}
                <p><small>Page {page}, by {annotator}{reason && `: ${reason}`}</small></p>
              {/each}
            </div>
            <button onclick={() => (from = null)}>Reassign them…</button>
          </div>
        {/if}
        <table>
          <thead>
            <tr>
              <th>Annotator</th>
              <th>Reads</th>
              <th>Finished</th>
              {#each ["Rejected", "Median time", "Time left", "F1 with gold", "Practice F1"] as heading (heading)}
                <th class="number">{heading}</th>
              {/each}
              <th><span class="spoken">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            {#each annotators as one (one.annotator)}
              {const finished = $derived(one.done + one.rejected)}
              <tr>
                <th scope="row">{one.annotator}</th>
                <td class="muted">{one.languages.join(", ") || "any"}</td>
                <td class="finished">
                  <progress aria-label="Finished by {one.annotator}" value={finished} max={finished + one.left || 1}
                  ></progress>
                  {number(finished)} of {number(finished + one.left)}
                </td>
                <td class="number">{number(one.rejected)}</td>
                <td class="number">{duration(one.median_ms)}</td>
                <td class="number">{duration(one.left > 0 ? one.left_ms : null)}</td>
                {@render mean(one.gold)}
                {@render mean(one.practice)}
                <td>
                  {#if one.left > 0}
                    <button
                      class="quiet"
                      aria-label="Reassign {one.annotator}'s pages"
                      onclick={() => (from = one.annotator)}
                    >
                      Reassign…
                    </button>
                  {/if}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
        <small>
          Work in a packet shows once it is merged. Times leave out pauses. F1 with gold leaves out disputed pages, and
          gold that is only that person's own annotation.
        </small>
      </div>
    {/if}
  {/snippet}
</Answered>

{#if from !== undefined}<ReassignDialog {from} onclose={() => (from = undefined)} />{/if}

<style>
  .sheet > * {
    max-width: 1100px;
  }

  .waiting {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--gold-wash);
  }

  .finished {
    white-space: nowrap;
  }

  progress {
    width: 56px;
    margin-inline-end: var(--space-1);
    vertical-align: middle;
  }

  tbody tr {
    height: 37px;
  }

  .sheet tbody :global(:is(th, td)) {
    vertical-align: middle;
  }

  .quiet {
    color: var(--gold-ink);
  }
</style>
