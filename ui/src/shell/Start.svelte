<script lang="ts">
  import icon from "../../../src-tauri/icons/icon.svg";
  import * as api from "../api";
  import CleanDialog from "../clean/CleanDialog.svelte";
  import { startTutorial } from "../tutorial/start";
  import type { Choice } from "../types/Choice";
  import type { Overview } from "../types/Overview";
  import { stem } from "../words";
  import { failure } from "./failure";
  import Jobs from "./Jobs.svelte";
  import { watched } from "./jobs.svelte";
  import { preferences } from "./preferences.svelte";
  import { shell } from "./shell.svelte";

  let cleaning = $state(false);

  function pick(choice: Choice, open: (given: { path: string }) => Promise<Overview>): Promise<void> {
    return shell.open(async () => {
      const [path] = await api.choose({ choice });
      return path === undefined ? undefined : open({ path });
    });
  }

  async function reopen(path: string): Promise<Overview> {
    try {
      return await api.openProject({ path });
    } catch (thrown) {
      if (failure(thrown).code !== "no_project") throw thrown;
      preferences.recent = preferences.recent.filter((other) => other !== path);
      throw new Error(`${path} has been moved or deleted. If it was moved, use “Open a project”.`, { cause: thrown });
    }
  }
</script>

<div class="start">
  <div class="row title">
    <img src={icon} alt="" width="56" height="56" />
    <div>
      <h1>Goldsieve</h1>
      <p class="muted">Make gold standards of cleaned web pages, and score cleaners against them.</p>
    </div>
  </div>

  <div class="choices">
    <button
      class={{ primary: preferences.recent.length === 0 }}
      onclick={() => shell.open(() => watched((job) => api.openSample({ job })))}
    >
      <strong>Try the sample project</strong>
      <span>Twelve pages to annotate and score</span>
    </button>
    <button onclick={startTutorial}>
      <strong>Take the tutorial</strong>
      <span>The rules and keys in five minutes</span>
    </button>
    <button onclick={() => pick("new_project", api.createProject)}>
      <strong>New project</strong>
      <span>One file for pages, gold and runs</span>
    </button>
    <button onclick={() => pick("project", api.openProject)}>
      <strong>Open a project</strong>
      <span>Or drop it onto this window</span>
    </button>
    <button class="across" onclick={() => (cleaning = true)}>
      <strong>Clean a corpus</strong>
      <span>Text from saved pages or WARC files, without a project</span>
    </button>
  </div>
  <Jobs />

  {#if preferences.recent.length > 0}
    <section>
      <h2>Recent projects</h2>
      {#each preferences.recent as path (path)}
        <button class="quiet recent" onclick={() => shell.open(() => reopen(path))}>
          <strong>{stem(path)}</strong>
          <small class="clip">{path}</small>
        </button>
      {/each}
    </section>
  {/if}
</div>
{#if cleaning}<CleanDialog onclose={() => (cleaning = false)} />{/if}

<style>
  .start {
    display: flex;
    flex-direction: column;
    gap: var(--space-5);
    width: 660px;
    margin: auto;
    padding: var(--space-5);
    overflow-y: auto;
  }

  .title {
    gap: var(--space-4);
  }

  h1 {
    font-size: var(--type-display);
    line-height: 1.2;
  }

  h2 {
    margin-bottom: var(--space-2);
    font-size: var(--type-body);
  }

  .choices {
    display: grid;
    grid-template-columns: repeat(2, 1fr);
    gap: var(--space-3);
  }

  .choices button {
    flex-direction: column;
    align-items: start;
    gap: var(--space-1);
    padding: var(--space-4);
  }

  .across {
    grid-column: 1 / -1;
  }

  .choices span {
    font-size: var(--type-small);
    font-weight: normal;
  }

  .recent {
    width: 100%;
    justify-content: space-between;
    gap: var(--space-5);
  }
</style>
