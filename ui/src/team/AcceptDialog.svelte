<script lang="ts">
  import { annotator } from "../api";
  import JobDialog from "../controls/JobDialog.svelte";
  import { preferences } from "../shell/preferences.svelte";
  import type { AcceptSummary } from "../types/AcceptSummary";
  import type { Dispute } from "../types/Dispute";
  import { count, number } from "../words";
  import * as api from "./api";

  const { disputes, onclose }: { disputes: Dispute[]; onclose: () => void } = $props();

  let least = $state(95);
  let name = $state(preferences.annotator);
  const within = $derived(disputes.filter(({ f1, obstacle }) => !obstacle && (f1 ?? -1) >= least / 100).length);

  async function work(job: number): Promise<AcceptSummary> {
    const request = { min_f1: least / 100, reviewer: await annotator({ name: name.trim() }), selection: [] };
    return api.accept({ job, request });
  }
</script>

<JobDialog title="Accept the majority" action="Accept" disabled={within === 0} {work} {onclose}>
  {#snippet outcome(summary)}
    <p role="status"><strong>Accepted the majority on {count(summary.accepted.length, "page")}.</strong></p>
    <p>
      Left open: {number(summary.tied)} with a tie, {number(summary.below)} below that agreement, {number(
        summary.other,
      )} with a rejection, a conflict or a review under way.
    </p>
  {/snippet}
  <label class="row">
    On pages whose annotators have an F1 of at least <input
      type="number"
      min="0"
      max="100"
      step="any"
      required
      bind:value={least}
    /> %
  </label>
  <p role="status">That settles <strong>{number(within)}</strong> of {count(disputes.length, "page")}.</p>
  <p class="muted">Pages with a tie stay open. Between two annotators, every disagreement is a tie.</p>
  <label class="field">
    <span>Your name, as the reviewer</span><input bind:value={name} required spellcheck="false" />
  </label>
</JobDialog>
