<script lang="ts">
  import { importPages } from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import Skipped from "../controls/Skipped.svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { ImportOptions } from "../types/ImportOptions";
  import type { ImportSummary } from "../types/ImportSummary";
  import type { MergedPacket } from "../types/MergedPacket";
  import type { MergeSummary } from "../types/MergeSummary";
  import { count, number, quoted } from "../words";
  import * as api from "./api";
  import Medium from "./Medium.svelte";

  const { onconflicts, onclose }: { onconflicts: () => void; onclose: () => void } = $props();

  let plain = $state(false);
  let path = $state("");
  let skipChanged = $state(false);
  let merged: MergeSummary | undefined = $state.raw();
  let imported: ImportSummary | undefined = $state.raw();

  async function submit(): Promise<false> {
    if (plain) {
      const options = { annotations: path } as ImportOptions;
      imported = await watched((job) => importPages({ job, options }));
    } else {
      const request = { packets: [path], skip_changed: skipChanged };
      merged = await watched((job) => api.merge({ job, request }));
    }
    await shell.refresh();
    return false;
  }

  function news(packet: MergedPacket): string {
    const counts = {
      new: packet.added,
      updated: packet.updated,
      unchanged: packet.unchanged,
      "older than the project's": packet.stale,
      "in another version": packet.diverged,
      "handed back": packet.handed_back,
    };
    const parts = Object.entries(counts).filter(([, pages]) => pages > 0);
    return parts.map(([kind, pages]) => `${number(pages)} ${kind}`).join(", ") || "no work yet";
  }

  const refused = $derived(plain || !merged ? [] : merged.refused);
  const isDone = $derived(imported !== undefined || Boolean(merged?.merged.length));
</script>

<Dialog title="Merge returned work" action={isDone ? undefined : "Merge"} {submit} {onclose}>
  {#if imported}
    <p role="status">
      <strong>Merged {count(imported.annotations, "file")}.</strong>
      {#if imported.unchanged > 0}The project had {number(imported.unchanged)} already.{/if}
    </p>
    <Skipped skipped={imported.skipped} />
    <Skipped skipped={imported.strays} title="Not on the page as written; the files are kept as they are" />
  {:else if merged && isDone}
    <p role="status"><strong>Merged {count(merged.merged.length, "packet")}.</strong></p>
    {#each merged.merged as packet, index (index)}
      <p>
        <strong>{packet.annotator}</strong>: {news(packet)}<br /><code class="muted">{packet.path}</code>
      </p>
      <Skipped skipped={packet.skipped} />
    {/each}
    {#if merged.conflicts > 0}
      <div class="row">
        <p class="grow">{count(merged.conflicts, "annotation")} came back in two versions.</p>
        <button type="button" class="primary" onclick={onconflicts}>Choose versions…</button>
      </div>
    {/if}
  {:else}
    <Medium bind:plain packets="In any order, and as often as you like." files="Named as 163-ann.txt." />
    <PathField label="File or folder" bind:value={path} choices={{ File: "file", Folder: "folder" }} required />
    {#if !plain}
      <label class="row">
        <input type="checkbox" bind:checked={skipChanged} /> Skip changed pages, instead of refusing their packet
      </label>
    {/if}
  {/if}
  {#each refused as { item, cause }, index (index)}
    <p class="problem" role="alert"><code>{item}</code> was refused: {quoted(cause)}</p>
  {/each}
</Dialog>
