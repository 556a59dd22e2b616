<!-- The settings whose defaults suit most collections. -->
<script lang="ts">
  import PathField from "../controls/PathField.svelte";
  import type { Collection } from "./collection.svelte";
  import ListField from "./ListField.svelte";
  import NumberField from "./NumberField.svelte";
  import TextField from "./TextField.svelte";

  const { collection }: { collection: Collection } = $props();
  const { filters } = $derived(collection.options);
  const { sources, archives, caps, manners } = $derived(collection.options.plan);
</script>

<details>
  <summary>Filters</summary>
  <div class="stack">
    <small>Duplicates, files that aren't pages, login pages and calendars are always left out.</small>
    <div class="row">
      <ListField label="Only within" placeholder="example.org, .br" bind:values={caps.within} />
      <NumberField label="Pages of one site" bind:value={caps.per_site} />
    </div>
    <div class="row">
      <NumberField label="Words at least" placeholder="Any" bind:value={filters.text.min_words} />
      <NumberField label="Words at most" placeholder="Any" bind:value={filters.text.max_words} />
    </div>
    <div class="row">
      <NumberField label="Bytes at least" placeholder="Any" bind:value={filters.min_bytes} />
      <NumberField label="Bytes at most" bind:value={manners.max_bytes} />
    </div>
    <label class="field">
      <span>Allow words</span><textarea rows="2" dir="auto" bind:value={filters.allow_words}></textarea>
    </label>
    {#if filters.allow_words}
      <div class="row"><NumberField label="Different ones needed" bind:value={filters.allow_different} /></div>
    {/if}
    <label class="field">
      <span>Deny words</span><textarea rows="2" dir="auto" bind:value={filters.deny_words}></textarea>
    </label>
    {#if filters.deny_words}
      <div class="row">
        <NumberField label="Different ones" bind:value={filters.deny_different} />
        <NumberField label="Or this many in all" bind:value={filters.deny_hits} />
      </div>
    {/if}
    <div class="row">
      <NumberField label="Clean words at least" placeholder="Any" bind:value={filters.min_clean_words} />
      <NumberField label="Clean words at most" placeholder="Any" bind:value={filters.max_clean_words} />
    </div>
    {#if filters.min_clean_words ?? filters.max_clean_words}
      <div class="row"><TextField label="By the cleaner" bind:value={filters.cleaner} /></div>
    {/if}
    <small>Counting clean words leaves out the pages that a cleaner fails on, which biases a gold standard.</small>
  </div>
</details>

<details>
  <summary>Crawling</summary>
  <div class="stack">
    <label class="row"><input type="checkbox" bind:checked={sources.follow} /> Follow every page's links outward</label>
    <div class="row">
      <label class="field grow">
        <span>Order</span>
        <select bind:value={caps.order}>
          <option value="opic">Best-linked first</option>
          <option value="breadth_first">Nearest first</option>
        </select>
      </label>
      <NumberField label="Depth" min={0} max={65535} bind:value={caps.depth} />
    </div>
    <div class="row">
      <NumberField label="Fetches of one host" bind:value={caps.per_host} />
      <NumberField label="Random seed" min={0} bind:value={caps.seed} />
    </div>
    <div class="row">
      <ListField label="Private hosts that links may lead to" placeholder="None" bind:values={manners.allow_private} />
    </div>
  </div>
</details>

<details>
  <summary>Snapshots and archives</summary>
  <div class="stack">
    <div class="row">
      <NumberField label="Bytes of styles and images for a page" min={0} bind:value={caps.snapshot_bytes} />
    </div>
    <PathField
      label="Also write a WARC file"
      choices={{ Choose: { target: "pages.warc.gz" } }}
      bind:value={collection.warc}
    />
    <label class="row">
      <input type="checkbox" bind:checked={archives.wayback_fallback} /> Take dead links from the Wayback Machine
    </label>
    <div class="row"><TextField label="The Wayback Machine's address" bind:value={archives.wayback_url} /></div>
    <div class="row"><TextField label="Common Crawl's index" bind:value={archives.common_crawl_url} /></div>
    <div class="row"><TextField label="Common Crawl's files" bind:value={archives.common_crawl_data_url} /></div>
  </div>
</details>

<details>
  <summary>Manners</summary>
  <div class="stack">
    <small>robots.txt is always obeyed, and a host gets one request at a time.</small>
    <div class="row">
      <NumberField label="Delay (s)" placeholder="1" min={0} step="any" bind:value={manners.delay} />
      <NumberField label="Time-out (s)" min={0} step="any" bind:value={manners.timeout} />
    </div>
    <div class="row">
      <NumberField label="Retries" min={0} max={255} bind:value={manners.retries} />
      <NumberField label="Longest wait (s)" min={0} step="any" bind:value={manners.max_wait} />
    </div>
    <div class="row">
      <NumberField label="Redirects" min={0} max={255} bind:value={manners.redirects} />
      <NumberField label="Addresses at once" bind:value={manners.concurrency} />
    </div>
    <div class="row">
      <TextField label="Contact for site owners" placeholder="An e-mail or web address" bind:value={manners.contact} />
    </div>
  </div>
</details>

<style>
  details {
    padding-top: var(--space-2);
    border-top: 1px solid var(--line);
  }
</style>
