<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import * as api from "../api";
  import CleanDialog from "../clean/CleanDialog.svelte";
  import DuplicatesDialog from "../clean/DuplicatesDialog.svelte";
  import Menu from "../controls/Menu.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { Overview } from "../types/Overview";
  import type { PageId } from "../types/PageId";
  import { count, number } from "../words";
  import CheckDialog from "./CheckDialog.svelte";
  import ExportDialog from "./ExportDialog.svelte";
  import FieldDialog from "./FieldDialog.svelte";
  import FieldsFileDialog from "./FieldsFileDialog.svelte";
  import Filters from "./Filters.svelte";
  import HintsDialog from "./HintsDialog.svelte";
  import PageTable from "./PageTable.svelte";
  import { query, useProject } from "./query.svelte";
  import RemoveDialog from "./RemoveDialog.svelte";
  import TrainDialog from "./TrainDialog.svelte";

  const { project }: { project: Overview } = $props();
  $effect.pre(() => useProject(project.path));

  let ids: PageId[] | undefined = $state.raw();
  let dialog:
    "clean" | "duplicates" | "export" | "field" | "fields" | "hints" | "check" | "train" | "remove" | undefined =
    $state();
  const chosen = new SvelteSet<PageId>();
  const total = $derived(Object.values(project.counts).reduce((sum, pages) => sum + pages, 0));
  const gold = $derived(project.counts.gold ?? 0);
  const onclose = (): void => (dialog = undefined);

  const more = {
    "Check against the rules…": () => (dialog = "hints"),
    "Find near-duplicates…": () => (dialog = "duplicates"),
    "Set fields from a CSV file…": () => (dialog = "fields"),
    "Train a cleaner…": () => (dialog = "train"),
    "Clean a corpus…": () => (dialog = "clean"),
    "Verify and back up…": () => (dialog = "check"),
  };

  $effect(() => {
    void project;
    let stale = false;
    const asked = $state.snapshot(query);
    void shell.attempt(async () => {
      const found = await api.search({ query: asked });
      if (stale) return;
      ids = found;
      // What is out of sight is never acted on.
      const shown = new Set(chosen.size > 0 ? found : []);
      for (const id of chosen) if (!shown.has(id)) chosen.delete(id);
    });
    return () => (stale = true);
  });

  const showAll = (): void => void Object.assign(query, { search: "", selection: [] });

  function select(pages: PageId[]): void {
    showAll();
    chosen.clear();
    pages.forEach((id) => chosen.add(id));
  }
</script>

<!-- The command line may have changed the project while the window was in the background. -->
<svelte:window onfocus={() => shell.refresh()} />

<h1 class="spoken">Pages</h1>
{#if total === 0}
  <div class="empty">
    <h2>No pages yet</h2>
    <p class="muted">Add saved pages, an archive, a WARC file or a whole benchmark, or drop them onto this window.</p>
    <div class="row">
      <button class="primary" onclick={() => (shell.importing = [])}>Add pages…</button>
      <button onclick={() => shell.go({ name: "collect" })}>Collect from the web</button>
    </div>
  </div>
{:else}
  <div class="bar">
    <progress aria-label="Pages with gold" value={gold} max={total}></progress>
    <span>{number(gold)} of {count(total, "page")} {gold === 1 ? "has" : "have"} gold</span>
    <small class="grow clip" title={project.settings.description}>{project.settings.description}</small>
    {#if !project.owner}<button onclick={() => (shell.importing = [])}>Add pages…</button>{/if}
    <button onclick={() => (dialog = "export")}>Export…</button>
    <Menu label="More" actions={more} />
    <button class="primary" onclick={() => shell.go({ name: "annotate" })}>Annotate</button>
  </div>
  <Filters {project} />
  {#if ids?.length === 0}
    <div class="empty">
      <h2>No page matches</h2>
      <button onclick={showAll}>Clear the search and filters</button>
    </div>
  {:else if ids}
    <PageTable {ids} {chosen} onremove={() => (dialog = "remove")} />
    <footer class="bar">
      <span class="grow muted" role="status">
        {count(ids.length, "page")}{chosen.size > 0 ? `, ${number(chosen.size)} selected` : ""}
      </span>
      {#if chosen.size > 0}
        <button onclick={() => (dialog = "field")}>Set a field…</button>
        <button class="danger" onclick={() => (dialog = "remove")}>Remove…</button>
      {:else}
        <small><kbd>Enter</kbd> opens a page, <kbd>Space</kbd> selects it</small>
      {/if}
    </footer>
  {/if}
{/if}

{#if dialog === "export"}
  <ExportDialog {onclose} />
{:else if dialog === "field"}
  <FieldDialog ids={[...chosen]} names={project.fields} {onclose} />
{:else if dialog === "fields"}
  <FieldsFileDialog {onclose} />
{:else if dialog === "duplicates"}
  <DuplicatesDialog onselect={select} {onclose} />
{:else if dialog === "hints"}
  <HintsDialog {onclose} />
{:else if dialog === "check"}
  <CheckDialog {onclose} />
{:else if dialog === "train"}
  <TrainDialog {onclose} />
{:else if dialog === "clean"}
  <CleanDialog {project} {onclose} />
{:else if dialog === "remove"}
  <RemoveDialog ids={[...chosen]} {onclose} />
{/if}
