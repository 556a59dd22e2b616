<script lang="ts">
  import * as api from "../api";
  import JobDialog from "../controls/JobDialog.svelte";
  import OnlyFiltered from "../controls/OnlyFiltered.svelte";
  import TargetField from "../controls/TargetField.svelte";
  import type { ExportOptions } from "../types/ExportOptions";
  import type { ExportSummary } from "../types/ExportSummary";
  import type { FormatInfo } from "../types/FormatInfo";
  import { count, number } from "../words";
  import { query } from "./query.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const options: Omit<ExportOptions, "selection" | "force"> = $state({
    format: "cleaneval",
    out: "",
    add_markers: false,
    no_html: false,
    license: null,
    citation: null,
  });
  let formats: FormatInfo[] = $state.raw([]);
  let filtered = $state(true);
  const chosen = $derived(formats.find(({ format }) => format === options.format));
  const suffix = $derived(chosen?.extension ? `.${chosen.extension}` : `-${options.format}`);

  void api.formats().then((all) => (formats = all.filter((one) => one.exports)));

  function work(job: number, force: boolean): Promise<ExportSummary> {
    const [license, citation] = [options.license || null, options.citation || null];
    return api.exportPages({
      job,
      options: { ...options, license, citation, force, selection: filtered ? query.selection : [] },
    });
  }

  const kinds: Record<string, string> = {
    adjudication: "settled by a reviewer",
    annotation: "by one annotator",
    agreement: "agreed by their annotators",
  };
  const listed = (counts: Partial<Record<string, number>>): string =>
    Object.entries(counts)
      .map(([kind, pages = 0]) => `${number(pages)} ${kinds[kind] ?? kind.replaceAll("_", " ")}`)
      .join(", ");
</script>

<JobDialog title="Export" action="Export" target={options.out} {work} {onclose}>
  {#snippet outcome(summary)}
    <p role="status"><strong>Exported {count(summary.counts.pages, "page")}</strong> to <code>{options.out}</code>.</p>
    {#if listed(summary.counts.gold)}<p>Gold: {listed(summary.counts.gold)}.</p>{/if}
    {#if listed(summary.counts.left_out)}<p>Pages left out: {listed(summary.counts.left_out)}.</p>{/if}
  {/snippet}
  <label class="field">
    <span>Format</span>
    <select bind:value={options.format}>
      {#each formats as { format, name } (format)}<option value={format}>{name}</option>{/each}
    </select>
    <small>{chosen?.description}</small>
  </label>
  <TargetField label={chosen?.extension ? "File" : "New folder"} {suffix} bind:path={options.out} />
  <OnlyFiltered selection={query.selection} bind:checked={filtered} />
  <label class="row">
    <input type="checkbox" bind:checked={options.add_markers} /> Add markers to imported gold that has none
  </label>
  {#if options.format === "huggingface"}
    <label class="row"><input type="checkbox" bind:checked={options.no_html} /> Leave out the pages' HTML</label>
    <label class="field"><span>Licence</span><input bind:value={options.license} placeholder="cc-by-4.0" /></label>
    <label class="field"><span>Citation</span><textarea rows="2" bind:value={options.citation}></textarea></label>
  {/if}
</JobDialog>
