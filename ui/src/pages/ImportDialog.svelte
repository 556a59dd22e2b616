<script lang="ts">
  import { onMount, untrack } from "svelte";
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import Skipped from "../controls/Skipped.svelte";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { Choice } from "../types/Choice";
  import type { Format } from "../types/Format";
  import type { ImportSummary } from "../types/ImportSummary";
  import { count, percent } from "../words";

  const { dropped, onclose }: { dropped: string[]; onclose: () => void } = $props();
  const either: Record<string, Choice> = { File: "file", Folder: "folder" };

  let dialog: Dialog;
  let sources = $state(untrack(() => dropped.join("\n")));
  let gold = $state("");
  let annotations = $state("");
  let annotator = $state("");
  let format: Format | null = $state(null);
  let most: number | null = $state(null);
  let random = $state(true);
  let summary: ImportSummary | undefined = $state.raw();

  async function choose(choice: Choice): Promise<void> {
    sources = [sources, ...(await api.choose({ choice }))].filter(Boolean).join("\n");
  }

  async function submit(): Promise<false> {
    const options = {
      sources: sources
        .split("\n")
        .map((path) => path.trim())
        .filter(Boolean),
      gold: gold || null,
      annotations: annotations || null,
      annotator: annotator ? await api.annotator({ name: annotator }) : null,
      format,
      limit: random ? null : most,
      sample: random ? most : null,
      seed: 0,
    };
    try {
      summary = await watched((job) => api.importPages({ job, options }));
    } finally {
      await shell.refresh();
    }
    return false;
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

<Dialog bind:this={dialog} title="Add pages" action={summary ? undefined : "Add"} {submit} {onclose}>
  {#if summary}
    <p role="status"><strong>{added(summary)}</strong></p>
    {#if summary.coverage !== null}<p>{percent(summary.coverage)} of the gold's words were found on its pages.</p>{/if}
    {#if summary.unchanged > 0}<p>The project held {count(summary.unchanged, "item")} already.</p>{/if}
    {#if summary.cut.length > 0}<p>Cut short in their source: {summary.cut.join(", ")}.</p>{/if}
    {#each summary.renamed.slice(0, 50) as { taken, id }, index (index)}
      <p>Another page is called <code>{taken}</code>, so this one is <code>{id}</code>.</p>
    {/each}
    <Skipped skipped={summary.skipped} />
    <Skipped skipped={summary.strays} title="Not on the page as written; the files are kept as they are" />
  {:else}
    <label class="field">
      <span>Files, folders or archives, one on each line</span>
      <textarea rows="3" bind:value={sources} required={!gold && !annotations} spellcheck="false"></textarea>
    </label>
    <div class="row">
      <button type="button" onclick={() => choose("files")}>Choose files…</button>
      <button type="button" onclick={() => choose("folder")}>Choose a folder…</button>
    </div>
    <PathField
      label="Gold"
      bind:value={gold}
      choices={either}
      hint="Needed only if it isn't in a known layout with the pages."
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
            <span>Layout</span>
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
  {/if}
</Dialog>

<style>
  details .stack {
    margin-top: var(--space-3);
  }
</style>
