<!-- Lines of the log or of a dry run. Opening one shows all of it. -->
<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { CollectLogLine } from "../types/CollectLogLine";
  import { number } from "../words";
  import Outcome from "./Outcome.svelte";

  const { lines, total }: { lines: CollectLogLine[]; total: number } = $props();
  let opened: CollectLogLine | undefined = $state.raw();

  const told = ({ page, reason, found_in }: CollectLogLine): string =>
    [page && `page ${page}`, reason].filter(Boolean).join("; ") || (found_in && `from ${found_in}`);
</script>

<VirtualList
  label="Addresses"
  items={lines}
  columns="96px minmax(0, 1fr) minmax(0, 1fr)"
  onopen={(index) => (opened = lines[index])}
>
  {#snippet head()}
    <span role="columnheader">Outcome</span>
    <span role="columnheader">Address</span>
    <span role="columnheader">Reason</span>
  {/snippet}
  {#snippet row(line)}
    <span role="gridcell" class="row"><Outcome outcome={line.outcome} /></span>
    <span role="gridcell" class="clip" title={line.url}>{line.url.replace(/^https?:\/\//, "")}</span>
    <span role="gridcell" class="clip muted" title={line.reason}>{told(line)}</span>
  {/snippet}
</VirtualList>
{#if total > lines.length}<small class="bar">The first {number(lines.length)} of {number(total)} lines</small>{/if}

{#if opened}
  {const { url, outcome, reason, found_in, final_url, page, headers } = $derived(opened)}
  <Dialog
    title={page ? `Page ${page}` : "Address"}
    action={page ? "Open the page" : undefined}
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
  .bar {
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
    margin: 0;
  }

  dt {
    color: var(--muted);
  }

  dd,
  pre {
    margin: 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
