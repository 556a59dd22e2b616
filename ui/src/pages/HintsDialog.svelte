<!-- The hints on the filtered pages' gold and annotations. -->
<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import { failure } from "../shell/failure";
  import Jobs from "../shell/Jobs.svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { ListedHint } from "../types/ListedHint";
  import { count } from "../words";
  import { query } from "./query.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const finding = watched((job) => api.hints({ job, selection: query.selection }));
  const pagesOf = (hints: ListedHint[]): string[] => [...new Set(hints.map(({ page }) => page))];

  function open(hints: ListedHint[], index: number): void {
    const first = hints[index]?.page;
    if (first !== undefined) void shell.go({ name: "annotate", route: { pages: pagesOf(hints), first } });
  }
</script>

<Dialog title="Where the work seems to break the rules" wide {onclose}>
  {#await finding}
    <p class="muted">Checking…</p>
    <Jobs />
  {:then hints}
    <p role="status">{count(hints.length, "hint")} on {count(pagesOf(hints).length, "page")}.</p>
    {#if hints.length > 0}
      <div class="list">
        <VirtualList
          label="Hints"
          items={hints}
          columns="140px 90px 130px minmax(0, 1fr)"
          onopen={(index) => open(hints, index)}
        >
          {#snippet head()}
            {#each ["Page", "In", "Hint", "Text"] as name (name)}<span role="columnheader">{name}</span>{/each}
          {/snippet}
          {#snippet row({ page, annotator, hint, message, text })}
            <span role="gridcell" class="clip">{page}</span>
            <span role="gridcell" class="clip">{annotator ?? "gold"}</span>
            <span role="gridcell" title={message}>{hint}</span>
            <span role="gridcell" class="clip muted">{text.slice(0, 200)}</span>
          {/snippet}
        </VirtualList>
      </div>
    {/if}
  {:catch thrown}
    <p class="problem" role="alert">{failure(thrown).message}</p>
  {/await}
</Dialog>

<style>
  .list {
    display: flex;
    height: 60vh;
  }
</style>
