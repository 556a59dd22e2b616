<script lang="ts">
  import JobDialog from "../controls/JobDialog.svelte";
  import PageFilter from "../controls/PageFilter.svelte";
  import type { AssignRequest } from "../types/AssignRequest";
  import type { Overview } from "../types/Overview";
  import type { TeamDeal } from "../types/TeamDeal";
  import * as api from "./api";
  import Dealt from "./Dealt.svelte";
  import Members, { parse, written } from "./Members.svelte";

  const { project, onclose }: { project: Overview; onclose: () => void } = $props();

  let names = $state("");
  const request: Omit<AssignRequest, "annotators"> = $state({
    selection: [],
    overlaps: [{ percent: 100, times: 2 }],
    full_text_percent: 20,
    with_gold: false,
    seed: 1,
  });

  void api.members().then((members) => (names ||= written(members)));

  async function work(job: number): Promise<TeamDeal> {
    return api.assign({ job, request: { ...request, annotators: await parse(names) } });
  }

  function addOverlap(): void {
    request.overlaps.push({ percent: 10, times: (request.overlaps.at(-1)?.times ?? 1) + 1 });
  }
</script>

<JobDialog title="Assign pages" action="Assign" {work} {onclose}>
  {#snippet outcome(deal)}
    <Dealt verb="Assigned" {deal} />
  {/snippet}
  <Members label="Annotators" bind:value={names} />
  <div class="field" role="group" aria-label="Overlap">
    <span>Overlap</span>
    {#each request.overlaps as overlap, index (overlap)}
      <div class="row">
        <input
          type="number"
          aria-label="Percentage of the pages"
          min="0"
          max="100"
          step="any"
          required
          bind:value={overlap.percent}
        />
        % of the pages go to
        <input type="number" aria-label="Annotators for each" min="1" max="99" required bind:value={overlap.times} />
        <span class="grow">annotators</span>
        <button
          type="button"
          class="quiet"
          aria-label="Remove this overlap"
          onclick={() => request.overlaps.splice(index, 1)}
        >
          ✕
        </button>
      </div>
    {/each}
    <div class="row">
      <small class="grow">The largest overlap comes first. Pages left over go to one annotator.</small>
      <button type="button" onclick={addOverlap}>Add an overlap</button>
    </div>
  </div>
  <div class="field">
    <span>Without a draft</span>
    <label class="row">
      <input type="number" min="0" max="100" step="any" required bind:value={request.full_text_percent} />
      % of the shared pages start from the full text
    </label>
    <small>They show how far people agree without the draft's pull.</small>
  </div>
  <div class="field" role="group" aria-label="Pages">
    <span>Pages</span>
    <div class="row wrapping"><PageFilter fields={project.fields} bind:selection={request.selection} /></div>
    <div class="row">
      <label class="row grow">
        <input type="checkbox" bind:checked={request.with_gold} /> Also pages with imported or reviewed gold
      </label>
      <label class="row">
        Seed <input type="number" min="0" max="4294967295" required bind:value={request.seed} />
      </label>
    </div>
  </div>
</JobDialog>
