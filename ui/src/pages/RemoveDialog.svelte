<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { PageId } from "../types/PageId";
  import { count } from "../words";
  import { everything } from "./query.svelte";

  const { ids, onclose }: { ids: PageId[]; onclose: () => void } = $props();

  async function withWork(): Promise<number> {
    const untouched = new Set(
      await api.search({ query: { ...everything(), selection: [{ field: "status", value: "new" }] } }),
    );
    return ids.filter((id) => !untouched.has(id)).length;
  }

  async function submit(): Promise<void> {
    await api.removePages({ ids });
    await shell.refresh();
  }
</script>

<Dialog title="Remove {count(ids.length, 'page')}?" action="Remove" danger {submit} {onclose}>
  <p>Gold, annotations and cleaners' output go with a page. This can't be undone.</p>
  {#await withWork() then pages}
    {#if pages > 0}<p class="problem">That loses the gold or annotations of {count(pages, "page")}.</p>{/if}
  {/await}
</Dialog>
