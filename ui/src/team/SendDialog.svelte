<script lang="ts">
  import { untrack } from "svelte";
  import JobDialog from "../controls/JobDialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import type { Overview } from "../types/Overview";
  import { count } from "../words";
  import * as api from "./api";
  import Medium from "./Medium.svelte";

  const { project, onclose }: { project: Overview; onclose: () => void } = $props();

  let plain = $state(false);
  let name = $state("");
  let out = $state(untrack(() => project.path.replace(/\.goldsieve$/, "") + "-packets"));
  const request = $derived({ annotators: name ? [name] : [], out, plain });
</script>

<JobDialog
  title="Send out"
  action="Write"
  target={JSON.stringify(request)}
  ifTaken="The folder has such files already. Replacing them loses any work in them that hasn't been merged."
  work={(job, force) => api.pack({ job, request: { ...request, force } })}
  {onclose}
>
  {#snippet outcome(parcels)}
    <p role="status">
      <strong>Wrote {count(parcels.length, plain ? "folder" : "packet")}.</strong> Send each person their own.
    </p>
    {#each parcels as { annotator, pages, practice, path } (path)}
      <p>
        <strong>{annotator}</strong>: {count(pages, "page")}{practice > 0 ? `, and ${practice} for practice` : ""}<br />
        <code class="muted">{path}</code>
      </p>
    {/each}
  {/snippet}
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
</JobDialog>
