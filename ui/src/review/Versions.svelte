<!-- Each annotator's version on the rendered page, side by side. -->
<script lang="ts">
  import CommandButton from "../annotate/CommandButton.svelte";
  import { takeCommands } from "../annotate/commands";
  import { markerNames } from "../annotate/narration";
  import type { Workbench } from "../annotate/workbench.svelte";
  import type { FromFrame } from "../frame/messages";
  import PageFrame from "../frame/PageFrame.svelte";
  import { outside } from "../spans";
  import type { Disagreement } from "../types/Disagreement";
  import type { DisagreementSide } from "../types/DisagreementSide";
  import type { OpenPage } from "../types/OpenPage";
  import type { Review } from "../types/Review";
  import type { Stray } from "../types/Stray";
  import { count } from "../words";

  interface Props {
    bench: Workbench;
    page: OpenPage;
    review: Review;
    onmessage: (message: FromFrame) => void;
  }
  const { bench, page, review, onmessage }: Props = $props();

  const strayNames: Record<Stray["kind"], string> = { added: "added", reordered: "moved", unknown_tag: "unknown tag" };
  const frames: (PageFrame | null)[] = $state([]);
  const deleted = $derived(review.versions.map(({ kept }) => outside(kept, 0, page.text.length)));
  const spot = $derived(bench.attention.current?.id);
  const disagreement = $derived(
    spot?.kind === "disagreement" ? review.disagreements.find(({ shown }) => shown[0] === spot.start) : undefined,
  );

  function choice({ span }: Disagreement, { kept, marker }: DisagreementSide): string {
    if (!kept) return "deletes it";
    if (span[0] < span[1]) return marker ? `keeps it, as a ${markerNames[marker]}` : "keeps it";
    return marker ? `starts a ${markerNames[marker]} here` : "sets no marker here";
  }

  export function show(offset: number, height?: number, but?: number): void {
    frames.forEach((frame, index) => index === but || frame?.show(offset, height));
  }

  export function focus(): void {
    frames[0]?.focus();
  }

  /** A click in a version only points: the versions are never altered. */
  function hear(message: FromFrame, index: number): void {
    if (message.is === "scroll") show(message.offset, message.height, index);
    onmessage(message.is === "click" ? { is: "drag", span: bench.pane.blockAt(message.offset) } : message);
  }
</script>

<div class="versions">
  {#each review.versions as { provenance, marks, strays }, index (provenance.annotator)}
    {const side = $derived(disagreement?.sides[index])}
    {const command = $derived(takeCommands[index])}
    <section class="screen" aria-label="{provenance.annotator}'s version">
      <div class="bar">
        {#if command}<CommandButton {bench} run={command} class={side ? "" : "quiet"}>
            <kbd>{index + 1}</kbd><strong class="clip" title={provenance.annotator}>{provenance.annotator}</strong>
          </CommandButton>{/if}
        <span class="grow clip">
          {#if disagreement && side}{choice(disagreement, side)}{/if}
        </span>
        <button
          class="quiet muted"
          aria-label="Send back to {provenance.annotator}"
          onclick={() => (bench.dialog = { sendBack: provenance.annotator })}
        >
          Send back
        </button>
      </div>
      {#if provenance.comment}<p class="note" dir="auto">“{provenance.comment}”</p>{/if}
      {#if strays.length > 0}
        <details class="note">
          <summary class="problem">{count(strays.length, "place")} where the file departs from the page</summary>
          {#each strays as { kind, line, text, at }, number (number)}
            <button class="quiet" onclick={() => bench.pane.moveTo(at)}>
              <span class="clip">Line {line}, {strayNames[kind]}: {text}</span>
            </button>
          {/each}
        </details>
      {/if}
      <PageFrame
        bind:this={frames[index]}
        {page}
        mode={bench.mode}
        {marks}
        title="The page as {provenance.annotator} cleaned it"
        layers={{ deleted: deleted[index], selected: bench.selected, hovered: bench.hovered }}
        onmessage={(message) => hear(message, index)}
      />
    </section>
  {/each}
</div>

<style>
  .versions {
    display: grid;
    flex: 1.3;
    grid-auto-columns: minmax(280px, 1fr);
    grid-auto-flow: column;
    gap: 1px;
    min-height: 0;
    overflow-x: auto;
    border-bottom: 1px solid var(--line);
    background: var(--line);
  }

  section {
    background: var(--ground);
  }

  .bar {
    container-type: inline-size;
    padding-inline: var(--space-1);
  }

  strong {
    max-width: 28cqw;
  }

  .note {
    max-height: 30%;
    padding: var(--space-1) var(--space-3);
    overflow-y: auto;
    font-size: var(--type-small);
  }

  .note button {
    display: flex;
    max-width: 100%;
  }
</style>
