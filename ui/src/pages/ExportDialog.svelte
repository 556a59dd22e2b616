<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import { failure } from "../shell/failure";
  import { watched } from "../shell/jobs.svelte";
  import type { ExportOptions } from "../types/ExportOptions";
  import type { ExportSummary } from "../types/ExportSummary";
  import type { FormatInfo } from "../types/FormatInfo";
  import type { Overview } from "../types/Overview";
  import { conditions, count, number } from "../words";
  import { query } from "./query.svelte";

  const { project, onclose }: { project: Overview; onclose: () => void } = $props();

  const options: ExportOptions = $state({
    format: "cleaneval",
    out: "",
    selection: [],
    force: false,
    add_markers: false,
    no_html: false,
    license: null,
    citation: null,
  });
  let formats: FormatInfo[] = $state.raw([]);
  let filtered = $state(true);
  /** The place that was found to be taken. Exporting to it again replaces it. */
  let taken: string | undefined = $state();
  let summary: ExportSummary | undefined = $state.raw();
  const chosen = $derived(formats.find(({ format }) => format === options.format));
  const suffix = $derived(chosen?.extension ? `.${chosen.extension}` : `-${options.format}`);
  const replacing = $derived(taken === options.out);

  void api.formats().then((all) => (formats = all.filter((one) => one.exports)));
  $effect(() => {
    options.out = project.path.replace(/\.goldsieve$/, "") + suffix;
  });

  async function submit(): Promise<false> {
    const asked = { ...options, selection: filtered ? query.selection : [], force: replacing };
    try {
      summary = await watched((job) =>
        api.exportPages({
          job,
          options: { ...asked, license: asked.license || null, citation: asked.citation || null },
        }),
      );
    } catch (thrown) {
      if (failure(thrown).code !== "exists") throw thrown;
      taken = options.out;
    }
    return false;
  }

  const listed = (counts: Partial<Record<string, number>>): string =>
    Object.entries(counts)
      .map(([kind, pages = 0]) => `${number(pages)} ${kind.replaceAll("_", " ")}`)
      .join(", ");
</script>

<Dialog
  title="Export"
  action={summary ? undefined : replacing ? "Replace" : "Export"}
  danger={replacing}
  {submit}
  {onclose}
>
  {#if summary}
    <p role="status"><strong>Exported {count(summary.counts.pages, "page")}</strong> to <code>{options.out}</code>.</p>
    {#if listed(summary.counts.gold)}<p>Gold by basis: {listed(summary.counts.gold)}.</p>{/if}
    {#if listed(summary.counts.left_out)}<p>Left out: {listed(summary.counts.left_out)}.</p>{/if}
  {:else}
    <label class="field">
      <span>Format</span>
      <select bind:value={options.format}>
        {#each formats as { format, name } (format)}<option value={format}>{name}</option>{/each}
      </select>
      <small>{chosen?.description}</small>
    </label>
    <PathField
      label={chosen?.extension ? "File" : "New folder"}
      bind:value={options.out}
      choices={{ Choose: { target: project.name + suffix } }}
      required
    />
    {#if query.selection.length > 0}
      <label class="row">
        <input type="checkbox" bind:checked={filtered} />
        Only pages with {conditions(query.selection)}
      </label>
    {/if}
    <label class="row">
      <input type="checkbox" bind:checked={options.add_markers} /> Give unmarked gold the markers of its page's structure
    </label>
    {#if options.format === "huggingface"}
      <label class="row"><input type="checkbox" bind:checked={options.no_html} /> Leave out the pages' HTML</label>
      <label class="field"><span>Licence</span><input bind:value={options.license} placeholder="cc-by-4.0" /></label>
      <label class="field"><span>Citation</span><textarea rows="2" bind:value={options.citation}></textarea></label>
    {/if}
    {#if replacing}<p class="problem" role="alert">That exists already. Choose another name, or replace it.</p>{/if}
  {/if}
</Dialog>
