<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import { watched } from "../shell/jobs.svelte";
  import type { CheckReport } from "../types/CheckReport";
  import { count } from "../words";

  const { onclose }: { onclose: () => void } = $props();
  let report: CheckReport | undefined = $state.raw();
  let backups = $state.raw(api.backups({ add: false }));

  async function submit(): Promise<false> {
    report = await watched((job) => api.check({ job }));
    // A damaged project must not push a sound backup out.
    if (report.faults.length === 0) await (backups = api.backups({ add: true }));
    return false;
  }
</script>

<Dialog title="Verify and back up" action={report ? undefined : "Verify and back up"} {submit} {onclose}>
  {#if report?.faults.length}
    <p class="problem" role="alert"><strong>The project is damaged.</strong> A backup opens like any other project.</p>
    {#each report.faults.slice(0, 100) as fault, index (index)}<p>{fault}</p>{/each}
  {:else if report}
    <p role="status">
      <strong>The project is sound:</strong>
      {count(report.pages, "page")}, {count(report.annotations, "annotation")}.
    </p>
  {:else}
    <p>Reads the whole project to verify it, then backs it up. While you annotate, a backup is also made every hour.</p>
  {/if}
  {#await backups then paths}
    {#if paths.length > 0}<h3>Backups, the newest first</h3>{/if}
    {#each paths as path (path)}<code>{path}</code>{/each}
  {/await}
</Dialog>
