<script lang="ts">
  import JobDialog from "../controls/JobDialog.svelte";
  import type { TeamDeal } from "../types/TeamDeal";
  import * as api from "./api";
  import Dealt from "./Dealt.svelte";
  import Members, { parse, written } from "./Members.svelte";

  /** Without `from`, the pages that were handed back. */
  const { from, onclose }: { from: string | null; onclose: () => void } = $props();

  let names = $state("");
  let release = $state(false);

  void api.members().then((members) => (names ||= written(members.filter(({ name }) => name !== from))));

  async function work(job: number): Promise<TeamDeal> {
    const request = { from, to: release ? [] : await parse(names), release, selection: [], seed: 1 };
    return api.reassign({ job, request });
  }
</script>

<JobDialog
  title={from ? `Reassign ${from}'s unfinished pages` : "Reassign the pages that were handed back"}
  action={release ? "Release" : "Reassign"}
  {work}
  {onclose}
>
  {#snippet outcome(deal)}
    <Dealt verb={release ? "Released" : "Reassigned"} {deal} />
  {/snippet}
  {#if from}<p class="muted">Merge {from}'s packet first, so that finished pages aren't done again.</p>{/if}
  <Members label="To" bind:value={names} disabled={release} />
  <label class="row">
    <input type="checkbox" bind:checked={release} /> Give them to nobody, so that they stop waiting
  </label>
</JobDialog>
