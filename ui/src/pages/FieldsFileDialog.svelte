<script lang="ts">
  import * as api from "../api";
  import JobDialog from "../controls/JobDialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import Skipped from "../controls/Skipped.svelte";
  import { count } from "../words";

  const { onclose }: { onclose: () => void } = $props();
  let path = $state("");
</script>

<JobDialog title="Fields from a CSV file" action="Set fields" work={(job) => api.importFields({ job, path })} {onclose}>
  {#snippet outcome(summary)}
    <p role="status">Set {summary.fields.join(", ")} on {count(summary.pages, "page")}.</p>
    <Skipped skipped={summary.skipped} />
  {/snippet}
  <PathField
    label="CSV file"
    bind:value={path}
    choices={{ File: "file" }}
    required
    hint="A row for each page: a column “id”, and a column for each field."
  />
</JobDialog>
