<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { TeamDeal } from "../types/TeamDeal";
  import * as api from "./api";
  import Dealt from "./Dealt.svelte";
  import Members, { lines, parse } from "./Members.svelte";

  /** Without `from`, the pages that were handed back. */
  const { from, onclose }: { from: string | null; onclose: () => void } = $props();

  let names = $state("");
  let release = $state(false);
  let deal: TeamDeal | undefined = $state.raw();

  void api.members().then((members) => (names ||= lines(members.filter(({ name }) => name !== from))));

  async function submit(): Promise<false> {
    const request = { from, to: release ? [] : await parse(names), release, selection: [], seed: 1 };
    deal = await watched((job) => api.reassign({ job, request }));
    await shell.refresh();
    return false;
  }
</script>

<Dialog
  title={from ? `Reassign ${from}'s unfinished pages` : "Reassign the pages that were handed back"}
  action={deal ? undefined : release ? "Release" : "Reassign"}
  {submit}
  {onclose}
>
  {#if deal}
    <Dealt verb={release ? "Released" : "Reassigned"} {deal} />
  {:else}
    {#if from}<p class="muted">Take {from}'s packet back first, so that finished pages aren't done again.</p>{/if}
    <Members label="To" bind:value={names} disabled={release} />
    <label class="row">
      <input type="checkbox" bind:checked={release} /> Give them to nobody, so that they stop waiting
    </label>
  {/if}
</Dialog>
