<script lang="ts">
  import type { Overview } from "../types/Overview";
  import { collectionFor } from "./collection.svelte";
  import Form from "./Form.svelte";
  import Log from "./Log.svelte";
  import Preview from "./Preview.svelte";

  const { project }: { project: Overview } = $props();
  const path = $derived(project.path);
</script>

<h1 class="spoken">Collect</h1>
{#await collectionFor(path) then collection}
  <div class="columns grow">
    <Form {collection} />
    <section class="screen" aria-label={collection.preview ? "Dry run" : "Log"}>
      {#if collection.preview}
        <Preview preview={collection.preview} onclose={() => (collection.preview = undefined)} />
      {:else}
        <Log {collection} />
      {/if}
    </section>
  </div>
{/await}

<style>
  .columns {
    display: grid;
    grid-template-columns: clamp(330px, 31%, 420px) minmax(0, 1fr);
    grid-template-rows: minmax(0, 1fr);
  }

  section {
    border-inline-start: 1px solid var(--line);
    background: var(--paper);
  }
</style>
