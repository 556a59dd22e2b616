<!-- The pages that a run failed on, with the error output of the chosen one. -->
<script lang="ts">
  import VirtualList from "../controls/VirtualList.svelte";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import * as api from "./api";

  const { run }: { run: string } = $props();
  const columns = [
    { label: "Failed page", width: "1fr" },
    { label: "Cause", width: "2fr" },
  ];
  const failures = new Answer(() => api.failedPages({ run }));
  let cursor = $state(0);
</script>

<Answered answer={failures}>
  {#snippet children(failures)}
    {const failure = $derived(failures[cursor])}
    <div class="screen list" style:--rows={Math.min(failures.length, 5) + 1}>
      <VirtualList
        label="Failed pages"
        items={failures}
        {columns}
        onopen={() => {}}
        isSelected={(one) => one === failure}
        bind:cursor
      >
        {#snippet row({ page, cause })}
          {#each [page, cause] as cell, column (column)}<span role="gridcell" class="clip" title={cell}>
              {cell}
            </span>{/each}
        {/snippet}
      </VirtualList>
    </div>
    {#if failure}
      <h3>Error output on {failure.page}</h3>
      <pre>{failure.error_output || "(none)"}</pre>
    {/if}
  {/snippet}
</Answered>

<style>
  .list {
    flex: none;
    height: calc(var(--rows) * 32px + 2px);
    margin-bottom: var(--space-3);
    border: 1px solid var(--line);
  }
</style>
