<script lang="ts">
  import { preferences } from "../shell/preferences.svelte";
  import CommandButton from "./CommandButton.svelte";
  import { commands } from "./commands";
  import type { Workbench } from "./workbench.svelte";

  const { bench }: { bench: Workbench } = $props();
</script>

<div class="bar" role="group" aria-label="Edits">
  {#each ["p", "h", "l"] as const as marker (marker)}
    <CommandButton {bench} run={commands[marker]} aria-label={commands[marker].label}>
      <span data-marker={marker}></span>
    </CommandButton>
  {/each}
  <CommandButton {bench} run={commands.toggle}>Keep/delete</CommandButton>
  <CommandButton {bench} run={commands.undo}>Undo</CommandButton>
  <CommandButton {bench} run={commands.redo}>Redo</CommandButton>
  <span class="grow"></span>
  {#if bench.page?.review?.versions.length}<CommandButton
      {bench}
      run={commands.versions}
      aria-pressed={bench.showsVersions}
    >
      Versions
    </CommandButton>{/if}
  <CommandButton {bench} run={commands.fold} aria-pressed={preferences.folded}>Fold</CommandButton>
  <CommandButton {bench} run={commands.palette}>Actions</CommandButton>
  <CommandButton {bench} run={commands.help}>Help</CommandButton>
</div>

<style>
  .bar {
    flex-wrap: wrap;
    gap: 0;
    padding-inline: var(--space-1);
  }
</style>
