<script lang="ts">
  import { onMount, untrack } from "svelte";
  import Split from "../controls/Split.svelte";
  import type { FromFrame } from "../frame/messages";
  import PageFrame from "../frame/PageFrame.svelte";
  import { isNative, isTyping, keyName, press } from "../keys";
  import Versions from "../review/Versions.svelte";
  import { type Route, shell } from "../shell/shell.svelte";
  import { outside } from "../spans";
  import Coach from "../tutorial/Coach.svelte";
  import { leaveTutorial } from "../tutorial/start";
  import Dialogs from "./Dialogs.svelte";
  import Ending from "./Ending.svelte";
  import Footer from "./Footer.svelte";
  import { paste, pressKey } from "./keyboard";
  import Notes from "./Notes.svelte";
  import PageBar from "./PageBar.svelte";
  import SaveFailure from "./SaveFailure.svelte";
  import SpotBar from "./SpotBar.svelte";
  import Toolbar from "./Toolbar.svelte";
  import { Workbench } from "./workbench.svelte";

  const { annotator, route }: { annotator: string; route?: Route } = $props();
  const bench = untrack(() => new Workbench(annotator, route));
  const deleted = $derived(outside(bench.kept, 0, bench.page?.text.length ?? 0));

  const leaked = $derived(bench.attention.differences("wrongly_kept"));
  const lost = $derived(bench.attention.differences("wrongly_deleted"));

  $effect(() => {
    const spots = bench.attention.spots.flatMap(({ spans }) => spans);
    untrack(() => bench.pane.draw({ spots }));
  });

  onMount(() => {
    const canLeave = (): Promise<boolean> => bench.enqueue(() => {}).then(() => bench.saver.flush());
    shell.canLeave = canLeave;
    void bench.enqueue(() => bench.begin());
    return () => {
      if (shell.canLeave === canLeave) shell.canLeave = undefined;
      bench.attention.changed(undefined);
      bench.pane.view.destroy();
    };
  });

  function onkeydown(event: KeyboardEvent): void {
    const activates = event.target instanceof HTMLButtonElement && ["Space", "Enter"].includes(keyName(event));
    if (!bench.page || isNative(event) || isTyping(event) || activates) return;
    if (event.target instanceof HTMLElement && event.target.role === "slider" && event.key.startsWith("Arrow")) return;
    event.preventDefault();
    event.stopPropagation();
    pressKey(bench, press(event));
  }

  function onpaste(event: ClipboardEvent): void {
    if (isTyping(event)) return;
    event.preventDefault();
    event.stopPropagation();
    paste(bench, event.clipboardData?.getData("text/plain") ?? "");
  }

  function onmessage(message: FromFrame): void {
    if (message.is === "key") pressKey(bench, message.press);
    else if (message.is === "paste") paste(bench, message.text);
    else bench.hear(message);
  }

  function holdPane(holder: HTMLElement): void {
    holder.append(bench.pane.view.dom);
    bench.pane.view.focus();
  }
</script>

<svelte:window
  onkeydowncapture={onkeydown}
  onpastecapture={onpaste}
  onpointermove={() => bench.clock.tick()}
  onwheel={() => bench.clock.tick()}
/>

<h1 class="spoken">Annotate</h1>
<SaveFailure {bench} />
{#if bench.page}
  {const page = $derived(bench.page)}
  {#if route?.tutorial}<Coach {bench} />{/if}
  <Notes {page} />
  {#snippet right()}
    <Toolbar {bench} />
    {#if page.text === ""}<p class="bar muted">This page has no text. Finish it as empty, or reject it.</p>{/if}
    <div class="screen text">
      <div class="text-pane grow" {@attach holdPane}></div>
      <SpotBar {bench} />
    </div>
  {/snippet}
  {#if page.review?.versions.length && bench.showsVersions}
    <PageBar {bench} page={page.page} />
    <Versions bind:this={bench.frame} {bench} {page} review={page.review} {onmessage} />
    <div class="screen">{@render right()}</div>
  {:else}
    <Split {right}>
      {#snippet left()}
        <PageBar {bench} page={page.page} />
        <PageFrame
          bind:this={bench.frame}
          {page}
          mode={bench.mode}
          marks={bench.marks}
          layers={{ deleted, leaked, lost, selected: bench.selected, hovered: bench.hovered }}
          {onmessage}
        />
      {/snippet}
    </Split>
  {/if}
  <Footer {bench} {page} />
  <div class="spoken" aria-live="polite">{bench.spoken}</div>
  <Dialogs {bench} {page} />
{:else if route?.tutorial && bench.itinerary}
  <div class="empty">
    <h2>That was the tutorial</h2>
    <button class="primary" onclick={leaveTutorial}>End the tutorial</button>
  </div>
{:else if bench.itinerary}
  <Ending {bench} itinerary={bench.itinerary} />
{/if}

<style>
  .text {
    position: relative;
  }
</style>
