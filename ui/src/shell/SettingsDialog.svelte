<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import type { Overview } from "../types/Overview";
  import { KEEP_ALL } from "../words";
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
        <option value={name}>{name === KEEP_ALL ? "All their text" : `A draft by ${name}`}</option>
      {/each}
    </select>
    <small>A draft saves work, but pulls the gold toward the cleaner that made it.</small>
  </label>
  {#if settings.draft !== KEEP_ALL}
    <label class="field">
      <span>Pages without a draft: {Math.round(settings.undrafted * 100)}%</span>
      <input type="range" min="0" max="1" step="0.05" bind:value={settings.undrafted} />
      <small>A random share opens on all its text, so that the pull can be measured.</small>
    </label>
  {/if}
  <label class="field">
    <span>Order of the queue</span>
    <select bind:value={settings.informative_first}>
      <option value={false}>Random</option>
      <option value={true}>Pages that teach the drafts most first</option>
    </select>
    <small>Only a random order keeps a half-finished test set unbiased.</small>
  </label>
  <label class="field">
    <span>About this project</span>
    <textarea rows="2" bind:value={settings.description}></textarea>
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
