<script lang="ts">
  import icon from "../../../src-tauri/icons/icon.svg";
  import { keyLabel, keyName } from "../keys";
  import type { Overview } from "../types/Overview";
  import Jobs from "./Jobs.svelte";
  import NameDialog from "./NameDialog.svelte";
  import SettingsDialog from "./SettingsDialog.svelte";
  import { isOffered, screens } from "./screens";
  import { shell } from "./shell.svelte";

  const { project }: { project: Overview } = $props();
  let dialog: "name" | "settings" | undefined = $state();
  const offered = $derived(screens.filter(({ name }) => isOffered(name)));

  function onkeydown(event: KeyboardEvent): void {
    const screen = offered.find(({ key }) => key === keyName(event));
    if (screen && !document.querySelector("dialog")) void shell.go({ name: screen.name });
  }

  /** A click leaves the focus on the screen, so that its keys work again when the dialog has closed. */
  const onmousedown = (event: MouseEvent): void => event.preventDefault();

  async function rename(): Promise<void> {
    if (await shell.mayLeave()) dialog = "name";
  }
</script>

<svelte:window {onkeydown} />

<header class="bar">
  <button
    class="quiet"
    title="Close {project.path}, and go to the start screen"
    aria-label="Close the project {project.name}"
    onclick={() => shell.close()}
  >
    <img src={icon} alt="" width="20" height="20" />
    <strong class="clip">{project.name}</strong>
  </button>
  <nav class="row" aria-label="Screens">
    {#each offered as { name, label, key } (name)}
      <button
        class="quiet"
        title={keyLabel(key)}
        aria-current={shell.screen.name === name ? "page" : undefined}
        onclick={() => shell.go({ name })}
      >
        {label}
      </button>
    {/each}
  </nav>
  <span class="grow"></span>
  <Jobs />
  <button
    class="quiet muted"
    title="Change who is annotating"
    disabled={project.owner !== null || shell.inTutorial}
    {onmousedown}
    onclick={rename}
  >
    {shell.annotator || "Your name"}
  </button>
  <button class="quiet muted" {onmousedown} onclick={() => (dialog = "settings")}>Settings</button>
</header>

{#if dialog === "name"}<NameDialog onclose={() => (dialog = undefined)} />{/if}
{#if dialog === "settings"}<SettingsDialog {project} onclose={() => (dialog = undefined)} />{/if}

<style>
  strong {
    max-width: 220px;
  }

  nav {
    flex: none;
    gap: var(--space-1);
    margin-inline-start: var(--space-3);
  }
</style>
