<script lang="ts">
  import { keyLabel } from "../keys";
  import type { OpenPage } from "../types/OpenPage";
  import { count, KEEP_ALL, number } from "../words";
  import CommandButton from "./CommandButton.svelte";
  import { commands } from "./commands";
  import type { Workbench } from "./workbench.svelte";

  const { bench, page }: { bench: Workbench; page: OpenPage } = $props();

  const standing = $derived.by(() => {
    const { role, status, reason, draft } = bench.provenance ?? page.provenance;
    if (status === "rejected") return `Rejected: ${reason}`;
    if (role === "practice") return "Practice";
    if (role === "adjudication") {
      if (status === "done") return page.review ? "Settled" : "Corrected gold";
      if (!bench.started && page.page.status === "gold") return "Gold; an edit starts a correction";
      return page.review ? "Review, gold once done" : "Correction, counts once done";
    }
    if (status === "done") return "Done";
    return bench.started ? "In progress" : draft === KEEP_ALL ? "No draft" : `Draft by ${draft}`;
  });
  const progress = $derived.by(() => {
    const { isQueue = false, pages = [], finished } = bench.itinerary ?? {};
    const done = isQueue ? (finished?.size ?? 0) : pages.indexOf(page.page.id) + 1;
    return `${number(done)} of ${number(pages.length)}${isQueue ? " done" : ""}`;
  });
</script>

<footer class="bar">
  <div class="row grow">
    <span class="clip notice" role="status">{bench.notice.text}</span>
    {#if bench.notice.offersUndo}<CommandButton {bench} run={commands.undo} class="">Undo</CommandButton>{/if}
  </div>
  {#if page.unplaced.length > 0}
    <small class="problem clip" title="They are shown in dashed boxes in the text">
      {count(page.unplaced.length, "phrase")} not on the page
    </small>
  {/if}
  <small class="clip standing">{standing}</small>
  <small class="saved">
    {bench.saver.failure ? "Not saved" : bench.saver.unsaved ? "Saving" : bench.started ? "Saved" : ""}
  </small>
  <CommandButton {bench} run={commands.lastPage} aria-label={commands.lastPage.label}>‹</CommandButton>
  <small class="number">{progress}</small>
  <CommandButton {bench} run={commands.nextPage} aria-label={commands.nextPage.label}>›</CommandButton>
  <CommandButton {bench} run={commands.comment}>Comment{bench.provenance?.comment ? " •" : ""}</CommandButton>
  <CommandButton {bench} run={commands.reject}>Reject</CommandButton>
  <CommandButton {bench} run={commands.finish} class="primary">
    {bench.attention.feedback ? "Next" : "Done"} <span class="key">{keyLabel("Mod+Enter")}</span>
  </CommandButton>
</footer>

<style>
  .standing {
    max-width: 220px;
  }

  .saved {
    min-width: 44px;
  }

  .key {
    font-size: var(--type-small);
    font-weight: normal;
  }
</style>
