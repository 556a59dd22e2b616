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
  const columns = [
    { label: "Page", width: "130px" },
    { label: "Whose", width: "80px" },
    { label: "Hint", width: "1fr" },
    { label: "Text", width: "1fr" },
  ];
  const finding = watched((job) => api.hints({ job, selection: query.selection }));
  const pagesOf = (hints: ListedHint[]): string[] => [...new Set(hints.map(({ page }) => page))];

  function open(hints: ListedHint[], index: number): void {
    const first = hints[index]?.page;
    if (first !== undefined) void shell.go({ name: "annotate", route: { pages: pagesOf(hints), first } });
  }
</script>

<Dialog title="Check against the rules" wide {onclose}>
  {#await finding}
    <p class="muted">Checking…</p>
    <Jobs />
  {:then hints}
    {#if hints.length === 0}<p role="status">Nothing seems to break a rule.</p>{:else}
      <p role="status">
        {count(hints.length, "hint")} on {count(pagesOf(hints).length, "page")}. Open one to see its page.
      </p>
      <div class="list" style:--rows={hints.length + 1}>
        <VirtualList label="Hints" items={hints} {columns} onopen={(index) => open(hints, index)}>
          {#snippet row({ page, annotator, message, text })}
            <span role="gridcell" class="clip">{page}</span>
            <span role="gridcell" class="clip">{annotator ?? "gold"}</span>
            <span role="gridcell" class="clip" title={message}>{message}</span>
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
    height: min(60vh, var(--rows) * 32px);
  }
</style>
