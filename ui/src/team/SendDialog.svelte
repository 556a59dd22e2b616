<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import { failure } from "../shell/failure";
  import { watched } from "../shell/jobs.svelte";
  import type { Overview } from "../types/Overview";
  import type { Parcel } from "../types/Parcel";
  import { count } from "../words";
  import * as api from "./api";
  import Medium from "./Medium.svelte";

  const { project, onclose }: { project: Overview; onclose: () => void } = $props();

  let plain = $state(false);
  let name = $state("");
  let out = $state(untrack(() => project.path.replace(/\.goldsieve$/, "") + "-packets"));
  /** The request whose files were found to be there. Making it again replaces them. */
  let taken: string | undefined = $state();
  let parcels: Parcel[] | undefined = $state.raw();
  const request = $derived({ annotators: name ? [name] : [], out, plain });
  const force = $derived(taken === JSON.stringify(request));

  async function submit(): Promise<false> {
    try {
      parcels = await watched((job) => api.pack({ job, request: { ...request, force } }));
    } catch (thrown) {
      if (failure(thrown).code !== "exists") throw thrown;
      taken = JSON.stringify(request);
    }
    return false;
  }
</script>

<Dialog title="Send out" action={parcels ? undefined : force ? "Replace" : "Write"} danger={force} {submit} {onclose}>
  {#if parcels}
    <p role="status">
      <strong>Wrote {count(parcels.length, plain ? "folder" : "packet")}.</strong> Send each person their own.
    </p>
    {#each parcels as { annotator, pages, practice, path } (path)}
      <p class="parcel">
        <strong>{annotator}</strong>: {count(pages, "page")}{practice > 0 ? `, and ${practice} for practice` : ""}<br />
        <code class="muted">{path}</code>
      </p>
    {/each}
  {:else}
    <Medium
      bind:plain
      packets="They open in Goldsieve, and hold nobody else's work."
      files="Each page as 163.txt, for a plain editor."
    />
    <label class="field">
      <span>For</span>
      <select bind:value={name}>
        <option value="">Everyone who has pages</option>
        {#await api.members() then members}
          {#each members as member (member.name)}<option>{member.name}</option>{/each}
        {/await}
      </select>
    </label>
    <PathField label="Folder" bind:value={out} choices={{ Choose: "folder" }} required />
    {#if force}
      <p class="problem" role="alert">
        The folder has such files already. Replacing them loses any work in them that hasn't been taken back.
      </p>
    {/if}
  {/if}
</Dialog>

<style>
  .parcel {
    overflow-wrap: anywhere;
  }
</style>
