<script lang="ts">
  import VirtualList from "../controls/VirtualList.svelte";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import type { Dispute } from "../types/Dispute";
  import type { Overview } from "../types/Overview";
  import { count, number } from "../words";
  import AcceptDialog from "./AcceptDialog.svelte";
  import * as api from "./api";
  import { figure } from "./figures";
  import { review } from "./view.svelte";

  const { project, onconflicts }: { project: Overview; onconflicts: () => void } = $props();

  const answer = new Answer((job) => (void project, api.disputes({ job })));
  const columns = [
    { label: "Page", width: "2fr" },
    { label: "Title", width: "5fr" },
    { label: "F1", width: "56px", number: true },
    { label: "Disagreements", width: "104px", number: true },
    { label: "Ties", width: "40px", number: true },
    { label: "Annotators", width: "3fr" },
    { label: "Note", width: "4fr" },
  ];
  let accepting = $state(false);

  function note({ obstacle, changed }: Dispute): string {
    const notes = {
      flagged: `Gold, but changed by ${changed.join(", ")}`,
      conflict: "Two versions to choose from",
      begun: "Under review",
      rejection: "Rejected by someone",
      tie: "",
    };
    return obstacle ? notes[obstacle] : "";
  }
</script>

<Answered {answer}>
  {#snippet children(disputes)}
    {#if disputes.length === 0}
      <div class="empty">
        <h2>No page waits for review</h2>
        <p class="muted">A page comes here when all its annotators have finished it, and they differ.</p>
      </div>
    {:else}
      <div class="bar">
        <span class="grow">{count(disputes.length, "page")} to review, the worst first</span>
        {#if disputes.some(({ obstacle }) => obstacle === "conflict")}
          <button onclick={onconflicts}>Choose versions…</button>
        {/if}
        <button onclick={() => (accepting = true)}>Accept the majority…</button>
        <button class="primary" onclick={() => review(disputes, 0)}>Start reviewing</button>
      </div>
      <VirtualList label="Pages to review" items={disputes} {columns} onopen={(index) => review(disputes, index)}>
        {#snippet row(dispute)}
          <span role="gridcell" class="clip">{dispute.page}</span>
          <span role="gridcell" class="clip" dir="auto">{dispute.title}</span>
          <span role="gridcell" class="number">{figure(dispute.f1)}</span>
          <span role="gridcell" class="number muted">{number(dispute.disagreements)}</span>
          <span role="gridcell" class="number muted">{number(dispute.ties)}</span>
          <span role="gridcell" class="clip">{dispute.annotators.join(", ")}</span>
          <span role="gridcell" class="clip">{note(dispute)}</span>
        {/snippet}
      </VirtualList>
    {/if}
  {/snippet}
</Answered>

{#if accepting}<AcceptDialog disputes={answer.value ?? []} onclose={() => (accepting = false)} />{/if}
