<script lang="ts">
  import { getCurrentWindow } from "@tauri-apps/api/window";
  import { onMount } from "svelte";
  import Annotate from "../annotate/Annotate.svelte";
  import * as api from "../api";
  import Collect from "../collect/Collect.svelte";
  import { keysAreIn } from "../keys";
  import ImportDialog from "../pages/ImportDialog.svelte";
  import Pages from "../pages/Pages.svelte";
  import Scores from "../scores/Scores.svelte";
  import Team from "../team/Team.svelte";
  import NameDialog from "./NameDialog.svelte";
  import { preferences } from "./preferences.svelte";
  import { shell } from "./shell.svelte";
  import Start from "./Start.svelte";
  import TopBar from "./TopBar.svelte";

  let launched = $state(false);
  let dragging = $state(false);

  async function drop(paths: string[]): Promise<void> {
    const [path] = paths;
    if (path?.endsWith(".goldsieve")) {
      if (await shell.close()) await shell.open(() => api.openProject({ path }));
    } else if (path && shell.project) {
      await shell.go({ name: "pages" });
      if (shell.screen.name === "pages") shell.importing = paths;
    } else if (path) {
      shell.problem = "Open or create a project first, then drop pages onto it.";
    }
  }

  onMount(async () => {
    const window = getCurrentWindow();
    void window.onCloseRequested(async (event) => {
      await keysAreIn();
      if (!(await shell.mayLeave())) event.preventDefault();
    });
    void window.onDragDropEvent(({ payload }) => {
      if (payload.type !== "over") dragging = payload.type === "enter" && payload.paths.length > 0;
      if (payload.type === "drop") void drop(payload.paths);
    });
    const { project: path, annotator } = await api.launch();
    if (annotator) preferences.annotator = annotator;
    if (path) await shell.open(() => api.openProject({ path }), { name: annotator ? "annotate" : "pages" });
    launched = true;
  });
</script>

<!-- The web view's own menu offers to reload and to go back, which mean nothing here. -->
<svelte:window
  oncontextmenu={(event) =>
    event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement || event.preventDefault()}
/>

{#if shell.project}<TopBar project={shell.project} />{/if}
{#if shell.problem}
  <div class="bar trouble" role="alert">
    <p class="grow problem">{shell.problem}</p>
    <button onclick={() => (shell.problem = "")}>Dismiss</button>
  </div>
{/if}
<main class="screen">
  {#if !shell.project}
    {#if launched}<Start />{/if}
  {:else if shell.screen.name === "pages"}
    <Pages project={shell.project} />
  {:else if shell.screen.name === "scores"}
    <Scores project={shell.project} />
  {:else if shell.screen.name === "team"}
    <Team project={shell.project} />
  {:else if shell.screen.name === "collect"}
    <Collect project={shell.project} />
  {:else if shell.screen.name === "annotate" && shell.annotator}
    {#key [shell.screen, shell.annotator]}
      <Annotate annotator={shell.annotator} route={shell.screen.route} />
    {/key}
  {:else}
    <NameDialog onclose={() => preferences.annotator || shell.go({ name: "pages" })} />
  {/if}
</main>
{#if shell.importing}
  {#key shell.importing}<ImportDialog dropped={shell.importing} onclose={() => (shell.importing = undefined)} />{/key}
{/if}
{#if dragging}<div class="drop">
    <h2>{shell.project ? "Drop pages to add them, or a project to open it" : "Drop a project to open it"}</h2>
  </div>{/if}

<style>
  .trouble {
    background: var(--bad-wash);
  }

  .drop {
    position: fixed;
    inset: var(--space-2);
    display: grid;
    place-content: center;
    border: 2px dashed var(--gold);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--paper) 88%, transparent);
    pointer-events: none;
  }
</style>
