<!-- The open page's fields, language and encoding. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import Suggesting from "../controls/Suggesting.svelte";
  import FieldInputs from "../pages/FieldInputs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { PageSummary } from "../types/PageSummary";
  import type { Workbench } from "./workbench.svelte";

  const { bench, page, onclose }: { bench: Workbench; page: PageSummary; onclose: () => void } = $props();
  const encodings = [
    "UTF-8",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "windows-1256",
    "ISO-8859-2",
    "ISO-8859-7",
    "KOI8-R",
    "GBK",
    "Big5",
    "Shift_JIS",
    "EUC-JP",
    "EUC-KR",
  ];
  const names = shell.project?.fields ?? [];

  // Every field that the project uses has a row, so that tagging page after page takes few keys.
  const before = untrack((): Record<string, string> => ({
    ...Object.fromEntries(names.map((name) => [name, ""])),
    ...page.fields,
    language: page.language ?? "",
  }));
  const fields = $state({ ...before });
  let name = $state("");
  let value = $state("");
  let encoding = $state(untrack(() => page.encoding));
  const id = $props.id();
  const fixed = $derived(bench.started || page.annotators.length > 0);

  async function submit(): Promise<void> {
    const reread = encoding !== page.encoding;
    if (reread) await api.setEncoding({ id: page.id, label: encoding });
    const changed = Object.entries(fields).filter(([name, value]) => before[name] !== value);
    for (const field of value ? [...changed, [name, value] as const] : changed) {
      await api.setField({ ids: [page.id], name: field[0], value: field[1] });
    }
    const [summary] = await api.summaries({ ids: [page.id] });
    if (reread) await bench.open(page.id);
    else if (bench.page && summary) bench.page.page = summary;
    await shell.refresh();
    bench.say("Fields saved");
  }
</script>

<Dialog title="Page {page.id}" action="Save" {submit} {onclose}>
  {#if page.url}<small class="address">{page.url}</small>{/if}
  <div class="known">
    {#each Object.keys(before) as field, index (field)}
      <label for="{id}-{index}" class="clip">{field}</label>
      <Suggesting
        id="{id}-{index}"
        known={api.fieldValues({ name: field })}
        bind:value={() => fields[field] ?? "", (typed) => (fields[field] = typed)}
      />
    {/each}
    <label for="{id}-encoding">encoding</label>
    <Suggesting id="{id}-encoding" known={encodings} bind:value={encoding} disabled={fixed} />
  </div>
  {#if fixed}<small>The encoding is fixed once a page has an annotation.</small>{/if}
  <FieldInputs bind:name bind:value {names} />
</Dialog>

<style>
  .known {
    display: grid;
    grid-template-columns: 120px 1fr;
    gap: var(--space-2);
    align-items: center;
  }

  .address {
    overflow-wrap: anywhere;
  }
</style>
