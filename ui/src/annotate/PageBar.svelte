<script lang="ts">
  import type { PageSummary } from "../types/PageSummary";
  import CommandButton from "./CommandButton.svelte";
  import { commands } from "./commands";
  import type { Workbench } from "./workbench.svelte";

  const { bench, page }: { bench: Workbench; page: PageSummary } = $props();
  const modes = [
    ["styled", "Styled"],
    ["plain", "Plain"],
  ] as const;
</script>

<div class="bar">
  <CommandButton {bench} run={commands.details} class="quiet clip">
    <strong class="clip page-id">{page.id}</strong>
  </CommandButton>
  <small class="grow clip" title={page.url}>{page.url?.replace(/^https?:\/\/(www\.)?/, "") ?? page.title}</small>
  {#if page.url}<CommandButton {bench} run={commands.original}>Original ↗</CommandButton>{/if}
  <div class="row" role="group" aria-label="View">
    {#each modes as [mode, label] (mode)}
      <CommandButton
        {bench}
        run={{ ...commands.view, run: () => bench.setMode(mode) }}
        aria-pressed={bench.mode === mode}
      >
        {label}
      </CommandButton>
    {/each}
  </div>
</div>

<style>
  .bar {
    padding-inline: var(--space-1);
  }

  strong {
    max-width: 200px;
  }

  .row {
    flex: none;
    gap: 0;
  }
</style>
