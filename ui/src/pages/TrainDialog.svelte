<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import { watched } from "../shell/jobs.svelte";
  import type { Overview } from "../types/Overview";
  import type { Trained } from "../types/Trained";
  import { count } from "../words";
  import { query } from "./query.svelte";

  const { project, onclose }: { project: Overview; onclose: () => void } = $props();
  let out = $state(untrack(() => project.path.replace(/\.goldsieve$/, ".model")));
  let force = $state(false);
  let trained: Trained | undefined = $state.raw();

  async function submit(): Promise<false> {
    trained = await watched((job) => api.train({ job, plan: { out, force, base: null, selection: query.selection } }));
    return false;
  }
</script>

<Dialog title="Train a cleaner" action={trained ? undefined : "Train"} {submit} {onclose}>
  {#if trained}
    <p role="status"><strong>Learned from {count(trained.pages, "page")}</strong>, starting from {trained.base}.</p>
    {#if trained.validation}
      {const { pages, before, after } = $derived(trained.validation)}
      <p>
        On {count(pages, "page")} held out, a page needs {after.toFixed(1)} edits, against {before.toFixed(1)} before.
      </p>
    {/if}
    <p>Run <code>{out}</code> on the Scores screen, or clean a corpus with it.</p>
  {:else}
    <p>
      Writes a model that has learned from the gold of the filtered pages, never from the test split. Drafts learn by
      themselves, without this.
    </p>
    <PathField label="Model file" bind:value={out} choices={{ Choose: { target: `${project.name}.model` } }} required />
    <label class="row"><input type="checkbox" bind:checked={force} /> Replace the file if it exists</label>
  {/if}
</Dialog>
