<!-- Every version of every run. -->
<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { Run } from "../types/Run";
  import { count, KEEP_ALL, number } from "../words";
  import * as api from "./api";
  import Browser from "./Browser.svelte";
  import FailedPages from "./FailedPages.svelte";
  import { speed, versioned } from "./figures";
  import type { View } from "./view.svelte";

  const { view, versions, onrun }: { view: View; versions: Run[]; onrun: (again: Run) => void } = $props();
  const runs = $derived(versions.toSorted((a, b) => a.name.localeCompare(b.name) || b.version - a.version));
  let removing: Run | undefined = $state.raw();
  let all = $state(false);

  async function remove(run: Run): Promise<void> {
    await api.removeRun({ run: all ? run.name : versioned(run) });
    view.pinned = view.pinned.filter((name) => name !== versioned(run));
    await shell.refresh();
  }

  function pin(name: string, pinned: boolean): void {
    view.pinned = pinned ? [...view.pinned, name] : view.pinned.filter((other) => other !== name);
  }
</script>

{#if runs.length === 0}
  <div class="empty">
    <h2>No runs yet</h2>
    <p class="muted">
      A run is what a cleaner made of these pages. Run a built-in cleaner or your own command, or read finished output
      from files.
    </p>
  </div>
{:else}
  <Browser
    label="Runs"
    items={runs}
    headings={["Run", "Pages", "Failed", "Empty", "ms/page"]}
    cells={(run) => [
      versioned(run) + (run.finished ? "" : " (unfinished)"),
      ...[run.pages, run.failed, run.empty].map(number),
      speed(run),
    ]}
    bind:place={view.places.runs}
  >
    {#snippet detail(run)}
      {const name = $derived(versioned(run))}
      {const scorable = $derived(
        runs.filter((other) => other.name === run.name && other.finished && other.name !== KEEP_ALL),
      )}
      {const before = $derived(run.finished ? scorable.find((other) => other.version < run.version) : undefined)}
      <div>
        <h2>{name}</h2>
        <small>
          Started {new Date(run.started).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}
        </small>
      </div>
      {#if run.origin.kind === "builtin"}
        <p>Made by {run.origin.library} {run.origin.version}.</p>
      {:else if run.origin.kind === "model"}
        <p>Made by the model {run.origin.file}.</p>
      {:else if run.origin.kind === "files"}
        <p>Read from the files of {run.origin.name}.</p>
      {:else}
        <p>Made by this {run.origin.batch ? "batch command" : "command"}:</p>
        <pre>{run.origin.command}</pre>
      {/if}
      {#if !run.finished}<p>It was stopped before its last page, so it isn't scored.</p>{/if}
      <div class="row wrapping">
        <button onclick={() => onrun(run)}>{run.finished ? "Run again…" : "Resume…"}</button>
        {#if before}<button onclick={() => view.compare(versioned(before), name)}>
            Changes since @{before.version}
          </button>{/if}
        <button class="danger" onclick={() => ([removing, all] = [run, false])}>Remove…</button>
      </div>
      {#if scorable.indexOf(run) > 0}
        <label class="row">
          <input
            type="checkbox"
            checked={view.pinned.includes(name)}
            onchange={(event) => pin(name, event.currentTarget.checked)}
          />
          Show this version on the leaderboard
        </label>
      {/if}
      {#if run.failed > 0}{#key `${name} ${run.failed}`}<FailedPages run={name} />{/key}{/if}
    {/snippet}
  </Browser>
{/if}

{#if removing}
  {const run = $derived(removing)}
  {const siblings = $derived(runs.filter((other) => other.name === run.name).length)}
  <Dialog
    title="Remove {all ? run.name : versioned(run)}?"
    action="Remove"
    danger
    submit={() => remove(run)}
    onclose={() => (removing = undefined)}
  >
    <p>Its output is deleted. The pages and their gold stay. This can't be undone.</p>
    {#if siblings > 1}
      <label class="row">
        <input type="checkbox" bind:checked={all} /> Remove all {count(siblings, "version")} of {run.name}
      </label>
    {/if}
  </Dialog>
{/if}
