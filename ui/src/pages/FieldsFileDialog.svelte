<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import Skipped from "../controls/Skipped.svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { FieldsSummary } from "../types/FieldsSummary";
  import { count } from "../words";

  const { onclose }: { onclose: () => void } = $props();
  let path = $state("");
  let summary: FieldsSummary | undefined = $state.raw();

  async function submit(): Promise<false> {
    summary = await watched((job) => api.importFields({ job, path }));
    await shell.refresh();
    return false;
  }
</script>

<Dialog title="Fields from a CSV file" action={summary ? undefined : "Set fields"} {submit} {onclose}>
  {#if summary}
    <p role="status">Set {summary.fields.join(", ")} on {count(summary.pages, "page")}.</p>
    <Skipped skipped={summary.skipped} />
  {:else}
    <PathField
      label="CSV file"
      bind:value={path}
      choices={{ File: "file" }}
      required
      hint="A row for each page: a column “id”, and a column for each field."
    />
  {/if}
</Dialog>
