<!-- What to know about a run that has just finished. -->
<script lang="ts">
  import Skipped from "../controls/Skipped.svelte";
  import type { RunReport } from "../types/RunReport";
  import { count, number, quoted } from "../words";
  import { versioned } from "./figures";

  const { report }: { report: RunReport } = $props();
  const { run, failures, reused, missing, strangers, skipped } = $derived(report);
  const counts = $derived(
    Object.entries({ reused, failed: run.failed, empty: run.empty }).filter(([, pages]) => pages > 0),
  );
</script>

<div>
  <p>
    <strong>{versioned(run)}</strong>: {[
      count(run.pages, "page"),
      ...counts.map(([what, pages]) => `${number(pages)} ${what}`),
    ].join(", ")}.
  </p>
  {#if failures[0]}
    <p class="problem">On {failures[0].page}: {quoted(failures[0].cause)}. The Runs tab lists every failed page.</p>
    {#if failures[0].error_output}<pre>{failures[0].error_output}</pre>{/if}
  {/if}
  {#if run.empty > 0 && run.empty + run.failed === run.pages}<p class="problem">No page has any text.</p>{/if}
  {#if missing > 0}<p>
      It has no output for {count(missing, "page")} with gold. Those count as failed, unless a filter leaves them out.
    </p>{/if}
  {#if strangers[0]}<p>
      Ignored {count(strangers.length, "text")} with no page in the project, such as <code>{strangers[0]}</code>.
    </p>{/if}
  <Skipped {skipped} />
</div>
