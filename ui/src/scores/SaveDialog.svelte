<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import { failure } from "../shell/failure";
  import { watched } from "../shell/jobs.svelte";
  import type { Overview } from "../types/Overview";
  import type { ScoreRequest } from "../types/ScoreRequest";
  import * as api from "./api";
  import { conditions } from "../words";

  const { project, request, onclose }: { project: Overview; request: ScoreRequest; onclose: () => void } = $props();
  const kinds = [
    { format: null, extension: "html", label: "Report: one HTML file with the tables, plots and worst pages" },
    { format: "csv", extension: "csv", label: "CSV" },
    { format: "markdown", extension: "md", label: "Markdown" },
    { format: "latex", extension: "tex", label: "LaTeX" },
  ] as const;

  let kind: (typeof kinds)[number] = $state.raw(kinds[0]);
  const suffix = $derived(`-scores.${kind.extension}`);
  const stem = $derived(project.path.replace(/\.goldsieve$/, ""));
  let path = $derived(stem + suffix);
  let tried: { is: "taken" | "saved"; path: string } | undefined = $state.raw();
  const force = $derived(tried?.path === path);

  async function submit(): Promise<false> {
    try {
      await watched((job) => api.saveScores({ job, request, format: kind.format, path, force }));
      tried = { is: "saved", path };
    } catch (thrown) {
      if (failure(thrown).code !== "exists") throw thrown;
      tried = { is: "taken", path };
    }
    return false;
  }
</script>

<Dialog
  title="Save the scores"
  action={tried?.is === "saved" ? undefined : force ? "Replace" : "Save"}
  danger={force}
  {submit}
  {onclose}
>
  {#if tried?.is === "saved"}
    <p role="status">Saved to <code>{tried.path}</code>.</p>
  {:else}
    <div class="stack" role="radiogroup" aria-label="Format">
      {#each kinds as one (one.extension)}
        <label class="row"><input type="radio" name="format" value={one} bind:group={kind} /> {one.label}</label>
      {/each}
    </div>
    <PathField label="File" bind:value={path} choices={{ Choose: { target: project.name + suffix } }} required />
    <p class="muted">
      It holds
      {#if !request.by}the leaderboard{:else}{kind.format === "csv" ? "" : "the leaderboard and"} the breakdown by {request.by}{/if}
      for {request.selection.length > 0 ? `pages with ${conditions(request.selection)}` : "all pages with gold"}.
      {#if !request.by}To save a breakdown, open its tab first.{/if}
    </p>
    {#if force}<p class="problem" role="alert">That file exists. Choose another name, or replace it.</p>{/if}
  {/if}
</Dialog>
