<script lang="ts">
  import PathField from "../controls/PathField.svelte";
  import type { Collection } from "./collection.svelte";
  import ListField from "./ListField.svelte";
  import MoreOptions from "./MoreOptions.svelte";
  import NumberField from "./NumberField.svelte";
  import SearchFields from "./SearchFields.svelte";
  import { sources } from "./sources";
  import SuggestDialog from "./SuggestDialog.svelte";
  import TextField from "./TextField.svelte";

  const { collection }: { collection: Collection } = $props();
  const source = $derived(sources[collection.source]);
  const { plan, filters } = $derived(collection.options);
  const usualCap = $derived(
    plan.sources.follow || collection.source === "crawl"
      ? "1,000"
      : collection.source === "list"
        ? "All"
        : "1,000 a site",
  );
  const id = $props.id();
  let suggesting = $state(false);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const action = event.submitter?.getAttribute("value");
    void (action === "dry" ? collection.dryRun() : collection.collect(collection.asked(), action === "replace"));
  }

  /** A field that is folded away can't show what is wrong with it. */
  function unfold(event: Event): void {
    (event.target as Element).closest("details")?.setAttribute("open", "");
  }
</script>

<form class="screen" aria-label="What to collect" {onsubmit} oninvalidcapture={unfold}>
  <div class="stack grow">
    <label class="field">
      <span>Collect from</span>
      <select bind:value={collection.source}>
        {#each Object.entries(sources) as [kind, { name }] (kind)}<option value={kind}>{name}</option>{/each}
      </select>
    </label>
    <div class="field">
      <div class="row">
        <label class="grow" for={id}>{source.label}</label>
        {#if collection.isSearch}<button type="button" onclick={() => (suggesting = true)}>Suggest…</button>{/if}
      </div>
      <textarea
        {id}
        rows="3"
        dir="auto"
        spellcheck="false"
        placeholder={source.example}
        required={collection.source !== "list" || !collection.file}
        bind:value={collection.texts[collection.source]}></textarea>
      <small>{source.hint}</small>
    </div>
    {#if collection.source === "list"}
      <PathField
        label="Or a file with links"
        hint="Text, CSV, JSON or a browser's bookmarks."
        choices={{ Choose: "file" }}
        bind:value={collection.file}
      />
    {:else if collection.isSearch}
      <SearchFields {collection} />
    {:else if collection.source === "wayback" || collection.source === "commonCrawl"}
      <div class="row">
        <TextField label="From" placeholder="Any date" bind:value={plan.archives.since} />
        <TextField label="Until" placeholder="Such as 2019-06" bind:value={plan.archives.until} />
      </div>
      {#if collection.source === "commonCrawl"}
        <div class="row"><TextField label="Crawl" placeholder="The newest" bind:value={plan.archives.crawl_id} /></div>
      {/if}
    {/if}
    <div class="row">
      <NumberField label="Pages at most" placeholder={usualCap} bind:value={plan.caps.max_pages} />
      <ListField label="Languages" placeholder="Any, or en, de=100" bind:values={filters.text.languages} />
    </div>
    {#if plan.caps.max_pages}
      <label class="row"><input type="checkbox" bind:checked={collection.isSample} /> Draw them at random</label>
    {/if}
    <MoreOptions {collection} />
  </div>
  {#if collection.problem}
    <p class="problem" role="alert">
      {collection.problem.code === "exists"
        ? "That WARC file exists already. Choose another name, or replace it."
        : collection.problem.message}
    </p>
  {/if}
  <footer class="bar">
    <button class="primary" disabled={!!collection.working}>Collect pages</button>
    <button value="dry" disabled={!!collection.working} title="Show the queries and addresses, and fetch no page">
      Dry run
    </button>
    {#if collection.problem?.code === "exists"}<button class="danger" value="replace">Replace</button>{/if}
  </footer>
</form>
{#if suggesting}<SuggestDialog {collection} onclose={() => (suggesting = false)} />{/if}

<style>
  .stack {
    padding: var(--space-3);
    overflow-y: auto;
  }

  .row > button {
    font-weight: normal;
  }

  .problem {
    max-height: 30%;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    background: var(--bad-wash);
  }
</style>
