<!-- The page coloured by what a run did to it, beside the list of its mistakes. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import type { SvelteSet } from "svelte/reactivity";
  import Split from "../controls/Split.svelte";
  import VirtualList from "../controls/VirtualList.svelte";
  import type { FromFrame } from "../frame/messages";
  import PageFrame from "../frame/PageFrame.svelte";
  import type { Press } from "../keys";
  import { within } from "../spans";
  import type { Mark } from "../types/Mark";
  import type { PageMistakes } from "../types/PageMistakes";
  import type { PageText } from "../types/PageText";
  import Legend from "./Legend.svelte";
  import { holding, type Kind, kinds, layersOf, listed, type Mistake } from "./mistakes";

  interface Props {
    page: PageText;
    found?: PageMistakes;
    /** Why nothing was found. */
    problem?: string;
    /** The start of the passage to show first. */
    excerpt?: string;
    unlisted: SvelteSet<Kind>;
    onpress: (press: Press) => void;
  }
  const { page: given, found, problem, excerpt, unlisted, onpress }: Props = $props();
  const columns = [
    { label: "Mistake", width: "124px" },
    { label: "Text", width: "1fr" },
  ];
  const MOST_UNSEEN = 0.6;

  // Derived, so that another run on the same page keeps the view.
  const page = $derived(given);
  let mode = $derived(page.mode);
  let modeWasChosen = $derived((void page, false));

  const all = $derived(found ? listed(found, page.text) : []);
  const mistakes = $derived(all.filter(({ kind }) => !unlisted.has(kind)));
  let chosen: Mistake | undefined = $derived((void mistakes, undefined));
  let top = $derived((void mistakes, 0));
  const layers = $derived(layersOf(found, page.text.length));
  const marks = $derived(
    found?.wrong_markers.flatMap(({ word, output }): Mark[] => (output ? [[word[0], output]] : [])) ?? [],
  );
  let frame: PageFrame | undefined = $state();
  let list: VirtualList<Mistake> | undefined = $state();
  let height = $state(0);
  const isLaidOut = $derived(height > 0);

  onMount(() => list?.focus());
  $effect(() => {
    const sought = holding(mistakes, excerpt);
    if (sought && isLaidOut) untrack(() => choose(mistakes.indexOf(sought)));
  });

  function choose(index: number): void {
    chosen = mistakes[index];
    if (!chosen) return;
    list?.reveal(index);
    if (!modeWasChosen && within(page.hidden, chosen.span[0], chosen.span[0] + 1).length > 0) mode = "plain";
    frame?.show(chosen.span[0]);
  }

  export function step(by: number): void {
    choose(Math.max(0, Math.min(mistakes.length - 1, chosen ? mistakes.indexOf(chosen) + by : 0)));
  }

  export function switchMode(): void {
    [mode, modeWasChosen] = [mode === "plain" ? "styled" : "plain", true];
  }

  function onmessage(message: FromFrame): void {
    if (message.is === "key") {
      onpress(message.press);
    } else if (message.is === "click") {
      const index = mistakes.findIndex(({ span }) => span[0] <= message.offset && message.offset < span[1]);
      if (index >= 0) choose(index);
      list?.focus();
    } else if (message.is === "ready") {
      if (message.unseen > MOST_UNSEEN && !modeWasChosen) mode = "plain";
      if (chosen) frame?.show(chosen.span[0]);
    }
  }
</script>

<Split>
  {#snippet left()}
    <div class="bar">
      <h2 class="clip page-id">{page.page.id}</h2>
      <small class="grow clip" title={page.page.url}>{page.page.url ?? page.page.title}</small>
      <button class="quiet" aria-pressed={mode === "plain"} onclick={switchMode}>Plain</button>
    </div>
    <PageFrame
      bind:this={frame}
      {page}
      {mode}
      {marks}
      layers={{ ...layers, selected: chosen ? [chosen.span] : [] }}
      {onmessage}
    />
  {/snippet}
  {#snippet right()}
    <Legend mistakes={all} {unlisted} />
    {#if problem || found?.failure}<p class="note problem">
        {problem ?? `The run failed here: ${found?.failure}`}
      </p>{/if}
    {#if found && all.length === 0}<p class="note">{found.run} makes no mistake on this page.</p>{/if}
    <div class="screen" bind:clientHeight={height}>
      <VirtualList
        bind:this={list}
        label="Mistakes"
        items={mistakes}
        {columns}
        onopen={choose}
        isSelected={(mistake) => mistake === chosen}
        bind:cursor={() => (chosen ? mistakes.indexOf(chosen) : 0), choose}
        bind:top
      >
        {#snippet row({ kind, text })}
          <small role="gridcell" class="clip">{kinds[kind].label}</small>
          <span role="gridcell" class="clip" dir="auto">{text.slice(0, 300)}</span>
        {/snippet}
      </VirtualList>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <section class="note chosen" aria-label="The chosen mistake" aria-live="polite" tabindex="0">
      {#if mistakes.length > 0}<small>
          {chosen ? kinds[chosen.kind].about : "Choose a mistake to see it in the page."}
        </small>{/if}
      <p dir="auto">{chosen?.text}</p>
    </section>
  {/snippet}
</Split>

<style>
  h2 {
    max-width: 50%;
    font-size: var(--type-body);
  }

  .note {
    flex: none;
    max-height: 22%;
    padding: var(--space-2) var(--space-3);
    overflow: auto;
    overflow-wrap: anywhere;
  }

  .chosen {
    height: 22%;
    border-top: 1px solid var(--line);
  }

  .chosen p {
    white-space: pre-line;
  }
</style>
