<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import type { Overview } from "../types/Overview";
  import { preferences } from "./preferences.svelte";
  import { shell } from "./shell.svelte";

  const { project, onclose }: { project: Overview; onclose: () => void } = $props();
  const settings = $state(untrack(() => structuredClone(project.settings)));

  async function submit(): Promise<void> {
    await api.setSettings({ settings });
    await shell.refresh();
  }
</script>

<Dialog title="Settings" action="Save" {submit} {onclose}>
  <label class="field">
    <span>New pages open on</span>
    <select bind:value={settings.draft}>
      {#each project.cleaners as { name } (name)}
        <option value={name}>{name === "keep-all" ? "All their text" : `A draft by ${name}`}</option>
      {/each}
    </select>
    <small>A draft saves work, but pulls the gold toward the cleaner that made it.</small>
  </label>
  <label class="field">
    <span>About this project</span>
    <textarea rows="3" bind:value={settings.description}></textarea>
    <small>Shown with the pages and the scores, and written into dataset cards.</small>
  </label>
  <label class="field">
    <span>Appearance</span>
    <select bind:value={preferences.theme}>
      <option value="system">As the system</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  </label>
</Dialog>
