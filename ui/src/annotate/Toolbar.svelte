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
  <CommandButton {bench} run={commands.toggle} class="quiet spare">Keep/delete</CommandButton>
  <CommandButton {bench} run={commands.undo} class="quiet spare">Undo</CommandButton>
  <CommandButton {bench} run={commands.redo} class="quiet sparest">Redo</CommandButton>
  <span class="grow"></span>
  {#if bench.page?.review?.versions.length}<CommandButton
      {bench}
      run={commands.versions}
      aria-pressed={bench.showsVersions}
    >
      Versions
    </CommandButton>{/if}
  <CommandButton {bench} run={commands.fold} class="quiet sparest" aria-pressed={preferences.folded}>
    Fold
  </CommandButton>
  <CommandButton {bench} run={commands.palette}>Actions</CommandButton>
  <CommandButton {bench} run={commands.help}>Help</CommandButton>
</div>

<style>
  .bar {
    container-type: inline-size;
    gap: 0;
    padding-inline: var(--space-1);
  }

  /* A narrow pane keeps to one line. What it leaves out is under Actions. */
  @container (width < 490px) {
    .bar :global(.sparest) {
      display: none;
    }
  }

  @container (width < 390px) {
    .bar :global(.spare) {
      display: none;
    }
  }
</style>
