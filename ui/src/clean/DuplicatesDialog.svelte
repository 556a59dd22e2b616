<!-- Finds the project's near-duplicate pages, and flags them in a field. -->
<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { NearDuplicates } from "../types/NearDuplicates";
  import type { PageId } from "../types/PageId";
  import { count, number } from "../words";
  import * as api from "./api";

  const { onselect, onclose }: { onselect: (ids: PageId[]) => void; onclose: () => void } = $props();
  const MOST = 200;
  let found: NearDuplicates | undefined = $state.raw();

  async function submit(): Promise<boolean> {
    if (found) return (onselect(found.copies.map(([copy]) => copy)), true);
    found = await watched((job) => api.flagDuplicates({ job }));
    await shell.refresh();
    return false;
  }
</script>

<Dialog
  title="Find near-duplicates"
  action={!found ? "Find" : found.copies.length > 0 ? "Select them" : undefined}
  dismiss={found && "Close"}
  {submit}
  {onclose}
>
  {#if found}
    <p role="status">
      <strong>Found {count(found.copies.length, "near-duplicate")}</strong> among {count(found.pages, "page")}.
    </p>
    {#if found.copies.length > 0}
      <table>
        <thead><tr><th>Page</th><th>Duplicate of</th></tr></thead>
        <tbody>
          {#each found.copies.slice(0, MOST) as [copy, original] (copy)}<tr>
              <td>{copy}</td><td>{original}</td>
            </tr>{/each}
        </tbody>
      </table>
      {#if found.copies.length > MOST}<p>and {number(found.copies.length - MOST)} more</p>{/if}
    {/if}
  {:else}
    <p>
      A page is a near-duplicate when most of its cleaned text is on earlier pages. It gets the field
      <code>duplicate_of</code>, which names the page that it has most from. Nothing is removed.
    </p>
  {/if}
</Dialog>

<style>
  td {
    overflow-wrap: anywhere;
  }
</style>
