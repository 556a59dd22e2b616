<script lang="ts">
  import { untrack } from "svelte";
  import CleanDialog from "../clean/CleanDialog.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { Overview } from "../types/Overview";
  import type { Run } from "../types/Run";
  import type { RunOrigin } from "../types/RunOrigin";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import * as api from "./api";
  import Breakdown from "./Breakdown.svelte";
  import Causes from "./Causes.svelte";
  import Changes from "./Changes.svelte";
  import Doubts from "./Doubts.svelte";
  import { versioned } from "./figures";
  import Inspector from "./Inspector.svelte";
  import Leaderboard from "./Leaderboard.svelte";
  import PageFilter from "../controls/PageFilter.svelte";
  import Tabs from "../controls/Tabs.svelte";
  import { KEEP_ALL } from "../words";
  import PairedTests from "./PairedTests.svelte";
  import RunDialog from "./RunDialog.svelte";
  import Runs from "./Runs.svelte";
  import SaveDialog from "./SaveDialog.svelte";
  import SplitDialog from "./SplitDialog.svelte";
  import { tabs, viewOf } from "./view.svelte";
  import WorstPages from "./WorstPages.svelte";

  const { project }: { project: Overview } = $props();
  const view = untrack(() => viewOf(project.path));

  let dialog: "save" | "split" | { again?: Run } | { name: string; origin: RunOrigin } | undefined = $state.raw();
  let body: HTMLElement;
  const onclose = (): void => (dialog = undefined);

  const metrics = new Answer(() => api.metrics());
  const listing = $derived((void project, api.runVersions()));
  const versions = new Answer(() => listing);
  const groupings = $derived(new Set(["site", "language", "length", ...project.fields]));
  const by = $derived(groupings.has(view.by) ? view.by : null);
  const asked = $derived({ metric: view.metric, selection: view.selection, by });
  const sheet = new Answer(async (job, superseded) => {
    const [question, pinned] = [asked, view.pinned];
    const finished = (await listing).filter((run) => run.finished);
    const newest = finished.filter((run, index) => finished[index + 1]?.name !== run.name);
    const earlier = finished.filter((run) => !newest.includes(run) && pinned.includes(versioned(run)));
    const request = { ...question, runs: [...newest, ...earlier].map((run) => run.label) };
    superseded.throwIfAborted();
    const [scored, plots] = await api.score({ job, request });
    const stamp = JSON.stringify([scored.board.signature, request.selection, request.runs, finished]);
    return { ...scored, plots, request, stamp };
  });
  const metric = $derived(view.metric ?? sheet.value?.board.metric ?? metrics.value?.[0]?.name);
  const about = $derived(metrics.value?.find(({ name }) => name === metric)?.about);

  function cleanWith(name: string): (() => void) | undefined {
    // The baseline is on the board without a run.
    const baseline: RunOrigin = { kind: "builtin", cleaner: KEEP_ALL, library: "", version: "" };
    const origin = name === KEEP_ALL ? baseline : versions.value?.find((run) => run.label === name)?.origin;
    return origin && origin.kind !== "files" ? () => (dialog = { name, origin }) : undefined;
  }

  let wasInspecting = false;
  $effect(() => {
    if (wasInspecting && !view.inspection) body.querySelector<HTMLElement>("[role=grid]")?.focus();
    wasInspecting = view.inspection !== undefined;
  });
</script>

<!-- The command line may have changed the project while the window was in the background. -->
<svelte:window onfocus={() => sheet.waiting || view.inspection || dialog || shell.refresh()} />

<div class="scores screen">
  <h1 class="spoken">Scores</h1>
  <div class="screen" inert={view.inspection !== undefined} bind:this={body}>
    <div class="bar wrapping">
      <label class="row">
        Metric
        <select value={metric} title={about} onchange={(event) => (view.metric = event.currentTarget.value)}>
          {#each metrics.value ?? [] as { name } (name)}<option value={name}>{name}</option>{/each}
        </select>
      </label>
      <PageFilter fields={project.fields} bind:selection={view.selection} />
      <span class="grow"></span>
      <button onclick={() => (dialog = "split")}>Split…</button>
      <button disabled={!sheet.value} onclick={() => (dialog = "save")}>Save…</button>
      <button class="primary" onclick={() => (dialog = {})}>Run cleaners…</button>
    </div>
    <div class="bar"><Tabs label="Scores" {tabs} bind:tab={view.tab} /></div>
    {#if view.tab === "Runs"}
      <Answered answer={versions}>
        {#snippet children(versions)}<Runs {view} {versions} onrun={(again) => (dialog = { again })} />{/snippet}
      </Answered>
    {:else if sheet.failure?.code === "no_gold"}
      <div class="empty">
        <h2>No gold to score against</h2>
        <p class="muted">
          {view.selection.length > 0
            ? "None of the filtered pages has gold."
            : "Finish annotating a page, or add pages that come with gold."}
        </p>
        <button onclick={() => shell.go({ name: "pages" })}>See the pages</button>
      </div>
    {:else}
      <Answered answer={sheet}>
        {#snippet children(sheet)}
          {#if view.tab === "Leaderboard"}
            <Leaderboard {view} {sheet} {about} {cleanWith} description={project.settings.description} />
          {:else if view.tab === "Breakdown"}
            <Breakdown {view} {sheet} {groupings} />
          {:else if view.tab === "Paired tests"}
            <PairedTests {view} {sheet} />
          {:else if view.tab === "Worst pages"}
            <WorstPages {view} {sheet} />
          {:else if view.tab === "Causes"}
            <Causes {view} {sheet} />
          {:else if view.tab === "Changes"}
            <Changes {view} {sheet} versions={versions.value ?? []} />
          {:else}
            <Doubts {view} {sheet} />
          {/if}
        {/snippet}
      </Answered>
    {/if}
  </div>
  {#if view.inspection}<Inspector {view} inspection={view.inspection} sheet={sheet.value} />{/if}

  {#if dialog === "split"}
    <SplitDialog selection={view.selection} isSplit={project.fields.includes("split")} {onclose} />
  {:else if dialog === "save"}
    {#if sheet.value}<SaveDialog
        request={{ ...sheet.value.request, ...asked, by: view.tab === "Breakdown" ? by : null }}
        {onclose}
      />{/if}
  {:else if dialog && "origin" in dialog}
    <CleanDialog {project} {...dialog} {onclose} />
  {:else if dialog}
    <RunDialog cleaners={project.cleaners} selection={view.selection} again={dialog.again} {onclose} />
  {/if}
</div>

<style>
  .scores {
    position: relative;
  }

  /* The lists stay laid out under an open page, so that they keep their places. */
  [inert] {
    visibility: hidden;
  }
</style>
