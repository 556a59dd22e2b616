<script lang="ts">
  import { onMount, untrack } from "svelte";
  import * as api from "../api";
  import JobDialog from "../controls/JobDialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import PathsField from "../controls/PathsField.svelte";
  import Skipped from "../controls/Skipped.svelte";
  import { lines } from "../lists";
  import type { Choice } from "../types/Choice";
  import type { Format } from "../types/Format";
  import type { ImportSummary } from "../types/ImportSummary";
  import { count, percent } from "../words";

  const { dropped, onclose }: { dropped: string[]; onclose: () => void } = $props();
  const either: Record<string, Choice> = { File: "file", Folder: "folder" };

  let dialog: JobDialog<ImportSummary>;
  let sources = $state(untrack(() => dropped.join("\n")));
  let gold = $state("");
  let annotations = $state("");
  let annotator = $state("");
  let format: Format | null = $state(null);
  let most: number | null = $state(null);
  let random = $state(true);

  async function work(job: number): Promise<ImportSummary> {
    const options = {
      sources: lines(sources),
      gold: gold || null,
      annotations: annotations || null,
      annotator: annotator ? await api.annotator({ name: annotator }) : null,
      format,
      limit: random ? null : most,
      sample: random ? most : null,
      seed: 0,
    };
    return api.importPages({ job, options });
  }

  function added({ pages, gold, annotations, snippets, runs }: ImportSummary): string {
    const counts = {
      page: pages,
      "gold text": gold,
      annotation: annotations,
      "snippet list": snippets,
      run: runs.length,
    };
    const parts = Object.entries(counts).flatMap(([noun, value]) => (value > 0 ? [count(value, noun)] : []));
    return parts.length > 0 ? `Added ${new Intl.ListFormat("en").format(parts)}.` : "Nothing new was added.";
  }

  onMount(() => {
    if (dropped.length > 0) void dialog.send();
  });
</script>

<JobDialog bind:this={dialog} title="Add pages" action="Add" {work} {onclose}>
  {#snippet outcome(summary)}
    <p role="status"><strong>{added(summary)}</strong></p>
    {#if summary.coverage !== null}<p>{percent(summary.coverage)} of the gold's words were found on its pages.</p>{/if}
    {#if summary.unchanged > 0}<p>The project held {count(summary.unchanged, "item")} already.</p>{/if}
    {#if summary.cut.length > 0}<p>Cut short in their source: {summary.cut.join(", ")}.</p>{/if}
    {#each summary.renamed.slice(0, 50) as { taken, id }, index (index)}
      <p>Another page is called <code>{taken}</code>, so this one is <code>{id}</code>.</p>
    {/each}
    <Skipped skipped={summary.skipped} />
    <Skipped skipped={summary.strays} title="Not on the page as written; the files are kept as they are" />
  {/snippet}
  <PathsField label="Files, folders or archives" bind:value={sources} required={!gold && !annotations} />
  <PathField
    label="Gold, if they have any"
    bind:value={gold}
    choices={either}
    hint="Such as a folder with 163.txt for 163.html. A benchmark's own gold is found without this."
  />
  <details>
    <summary>More options</summary>
    <div class="stack">
      <PathField
        label="Annotators' files"
        bind:value={annotations}
        choices={either}
        hint="Named as 163-name.txt, or as 163.txt with the annotator below."
      />
      <div class="row">
        <label class="field grow"><span>Annotator</span><input bind:value={annotator} /></label>
        <label class="field grow">
          <span>Format</span>
          <select bind:value={format}>
            <option value={null}>Recognise it</option>
            {#await api.formats() then formats}
              {#each formats.filter((one) => one.imports) as { format, name } (format)}<option value={format}>
                  {name}
                </option>{/each}
            {/await}
          </select>
        </label>
        <label class="field grow">
          <span>At most</span><input type="number" min="1" placeholder="All pages" bind:value={most} />
        </label>
      </div>
      {#if most}<label class="row">
          <input type="checkbox" bind:checked={random} /> Draw them at random, not from the start
        </label>{/if}
    </div>
  </details>
</JobDialog>
