<script lang="ts">
  import { onMount } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import Dialog from "../controls/Dialog.svelte";
  import { lines } from "../lists";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { SeedSuggestions } from "../types/SeedSuggestions";
  import { count } from "../words";
  import * as api from "./api";
  import type { Collection } from "./collection.svelte";

  const { collection, onclose }: { collection: Collection; onclose: () => void } = $props();
  let dialog: Dialog;
  let from = $state("");
  let found: SeedSuggestions | undefined = $state.raw();
  const chosen = new SvelteSet<string>();
  const isSeeds = $derived(collection.source === "seeds");

  async function submit(): Promise<boolean> {
    if (chosen.size > 0) {
      const before = collection.texts[collection.source]?.trim();
      collection.texts[collection.source] = [before, ...chosen].filter(Boolean).join(isSeeds ? " " : "\n");
      return true;
    }
    const { manners } = collection.asked().plan;
    found = await watched((job) => api.suggest({ job, from: lines(from), manners }));
    return false;
  }

  onMount(() => {
    if (Object.values(shell.project?.counts ?? {}).some(Boolean)) void dialog.send();
  });
</script>

<Dialog
  bind:this={dialog}
  title={isSeeds ? "Suggested seeds" : "Frequent n-grams"}
  action={chosen.size > 0 ? `Add ${count(chosen.size, isSeeds ? "seed" : "n-gram")}` : "Suggest"}
  {submit}
  {onclose}
>
  <label class="field">
    <span>From these addresses or HTML files, one on each line</span>
    <textarea
      rows="2"
      spellcheck="false"
      placeholder="Leave it empty for the project's clean text"
      bind:value={from}
      oninput={() => chosen.clear()}></textarea>
  </label>
  {#if found}
    <div class="terms" role="group" aria-label="Suggestions">
      {#each isSeeds ? found.keywords : found.ngrams as { seed, is_used } (seed)}
        <button type="button" aria-pressed={chosen.has(seed)} onclick={() => chosen.delete(seed) || chosen.add(seed)}>
          <bdi>{seed}</bdi>{#if is_used}<small>used</small>{/if}
        </button>
      {:else}
        <p class="muted">Nothing recurs in so little text.</p>
      {/each}
    </div>
  {/if}
</Dialog>

<style>
  .terms {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }
</style>
