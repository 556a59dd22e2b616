<!-- Lines of the log or of a dry run. Opening one shows all of it. -->
<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { CollectLogLine } from "../types/CollectLogLine";
  import { number } from "../words";
  import Outcome from "./Outcome.svelte";

  const { lines, total }: { lines: CollectLogLine[]; total: number } = $props();
  const columns = [
    { label: "Outcome", width: "96px" },
    { label: "Address", width: "1fr" },
    { label: "Reason", width: "1fr" },
  ];
  let opened: CollectLogLine | undefined = $state.raw();

  const told = ({ page, reason, found_in }: CollectLogLine): string =>
    [page && `page ${page}`, reason].filter(Boolean).join("; ") || (found_in && `from ${found_in}`);
</script>

<VirtualList label="Addresses" items={lines} {columns} onopen={(index) => (opened = lines[index])}>
  {#snippet row(line)}
    <span role="gridcell" class="row"><Outcome outcome={line.outcome} /></span>
    <span role="gridcell" class="clip" title={line.url}>{line.url.replace(/^https?:\/\//, "")}</span>
    <span role="gridcell" class="clip muted" title={line.reason}>{told(line)}</span>
  {/snippet}
</VirtualList>
{#if total > lines.length}<footer class="bar">
    <small>The first {number(lines.length)} of {number(total)} lines</small>
  </footer>{/if}

{#if opened}
  {const { url, outcome, reason, found_in, final_url, page, headers } = $derived(opened)}
  <Dialog
    title={page ? `Page ${page}` : "Address"}
    action={page ? "Open the page" : undefined}
    dismiss="Close"
    submit={() => (page ? shell.go({ name: "annotate", route: { pages: [page], first: page } }) : undefined)}
    onclose={() => (opened = undefined)}
  >
    <dl>
      <dt>Outcome</dt>
      <dd><Outcome {outcome} /></dd>
      {#each Object.entries( { Address: url, Reason: reason, "Found in": found_in, "Led to": final_url } ) as [name, value] (name)}
        {#if value}<dt>{name}</dt>
          <dd>{value}</dd>{/if}
      {/each}
      {#if headers}<dt>Headers</dt>
        <dd><pre>{headers}</pre></dd>{/if}
    </dl>
  </Dialog>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
    margin: 0;
  }

  dt {
    color: var(--muted);
  }

  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
