<script lang="ts">
  import JobDialog from "../controls/JobDialog.svelte";
  import TargetField from "../controls/TargetField.svelte";
  import type { ScoreRequest } from "../types/ScoreRequest";
  import * as api from "./api";
  import { conditions } from "../words";

  const { request, onclose }: { request: ScoreRequest; onclose: () => void } = $props();
  const kinds = [
    { format: null, extension: "html", label: "Report: one HTML file with the tables, plots and worst pages" },
    { format: "csv", extension: "csv", label: "CSV" },
    { format: "markdown", extension: "md", label: "Markdown" },
    { format: "latex", extension: "tex", label: "LaTeX" },
  ] as const;

  let kind: (typeof kinds)[number] = $state.raw(kinds[0]);
  let path = $state("");

  const work = (job: number, force: boolean): Promise<null> =>
    api.saveScores({ job, request, format: kind.format, path, force });
</script>

<JobDialog title="Save the scores" action="Save" target={path} {work} {onclose}>
  {#snippet outcome()}<p role="status">Saved to <code>{path}</code>.</p>{/snippet}
  <div class="field" role="radiogroup" aria-label="Format">
    {#each kinds as one (one.extension)}
      <label class="row"><input type="radio" name="format" value={one} bind:group={kind} /> {one.label}</label>
    {/each}
  </div>
  <TargetField label="File" suffix="-scores.{kind.extension}" bind:path />
  <p class="muted">
    It holds
    {#if !request.by}the leaderboard{:else}{kind.format === "csv" ? "" : "the leaderboard and"} the breakdown by {request.by}{/if}
    for {request.selection.length > 0 ? `pages with ${conditions(request.selection)}` : "all pages with gold"}.
    {#if !request.by}To save a breakdown, open its tab first.{/if}
  </p>
</JobDialog>
