<!-- A stranger's page in a sandboxed frame, with layers and markers drawn on its text. -->
<script lang="ts">
  import { convertFileSrc } from "@tauri-apps/api/core";
  import { theme } from "../shell/preferences.svelte";
  import { firstIndex } from "../spans";
  import type { Mark } from "../types/Mark";
  import type { PageText } from "../types/PageText";
  import type { Span } from "../types/Span";
  import type { ViewMode } from "../types/ViewMode";
  import type { FromFrame, Layer, ToFrame } from "./messages";
  import PartBar from "./PartBar.svelte";

  interface Props {
    page: PageText;
    mode: ViewMode;
    layers: Partial<Record<Layer, Span[]>>;
    marks: Mark[];
    title?: string;
    onmessage: (message: FromFrame) => void;
  }
  const { page, mode, layers, marks, title = "The page as a browser shows it", onmessage }: Props = $props();

  /** A page that is wider than the pane shrinks to fit, but no further than stays legible. */
  const LEAST_SCALE = 0.7;

  let frame: HTMLIFrameElement | undefined = $state();
  let room = $state(0);
  const id = $derived(page.page.id);
  /** The part that was last turned to, and what to show there once it has loaded. */
  let turned: { id: string; part: number; aim?: ToFrame } | undefined = $state.raw();
  const part = $derived(turned?.id === id ? Math.min(turned.part, page.parts.length - 1) : 0);
  const pending = $derived(turned?.id === id ? turned.aim : undefined);
  const [first, end] = $derived(page.parts[part] ?? [0, 0]);
  const view = $derived(
    `${convertFileSrc("", "page")}p${encodeURIComponent(id)}/view?${mode}&${first}&${end}&${page.page.encoding}`,
  );
  /** Each visit has a number, so that a document on its way out is never taken for the one to come. */
  const visits = { count: 0 };
  const visit = $derived((void view, ++visits.count));
  const address = $derived(`${view}&${visit}`);
  /** The addresses whose documents have loaded, and have been drawn on. */
  let loaded = $state("");
  let ready = $state.raw({ address: "", width: 0 });
  const scale = $derived(
    ready.address === address && ready.width > room && room > 0 ? Math.max(room / ready.width, LEAST_SCALE) : 1,
  );
  let sent: Props["layers"] = {};

  function tell(message: ToFrame): void {
    if (loaded === address) frame?.contentWindow?.postMessage(message, "*");
  }

  export function show(offset: number, height?: number): void {
    const aim: ToFrame = { do: "show", offset, height };
    const piece = firstIndex(page.pieces, (piece) => piece[1] > offset);
    const holding = Math.min(
      firstIndex(page.parts, (part) => part[1] > piece),
      page.parts.length - 1,
    );
    if (holding === part && !pending) tell(aim);
    else turned = { id, part: holding, aim };
  }

  function onturn(to: number): void {
    const offset = page.pieces[page.parts[to]?.[0] ?? 0]?.[0] ?? 0;
    show(offset);
    onmessage({ is: "scroll", offset, height: 0 });
  }

  export function focus(): void {
    frame?.focus();
  }

  function hear({ source, data }: MessageEvent<FromFrame & { visit: number }>): void {
    if (source !== frame?.contentWindow || (data.visit !== visit && data.is !== "key")) return;
    if (data.is === "loaded") {
      [loaded, sent] = [address, {}];
      tell({ do: "start", pieces: page.pieces.slice(first, end), first });
    } else if (data.is === "ready") {
      ready = { address, width: data.width > frame.clientWidth ? data.width + 16 : 0 };
      // To the screen around the frame, turning to another part is only scrolling.
      const aim = pending;
      turned = { id, part };
      if (aim) return tell(aim);
    }
    onmessage(data);
  }

  $effect(() => {
    if (loaded !== address) return;
    for (const [layer, spans] of Object.entries(layers) as [Layer, Span[]][]) {
      if (sent[layer] !== spans) tell({ do: "paint", layer, spans });
    }
    sent = { ...layers };
  });
  // One frame shows page after page, since WebKit keeps about a megabyte for each frame that it has had.
  $effect(() => frame?.contentWindow?.location.replace(address));
  $effect(() => tell({ do: "mark", marks }));
  $effect(() => tell({ do: "theme", dark: theme.dark }));
</script>

<svelte:window onmessage={hear} />

{#if page.parts.length > 1}<PartBar {part} parts={page.parts.length} {onturn} />{/if}
<div class="grow" bind:clientWidth={room}>
  <iframe
    bind:this={frame}
    {title}
    data-address={address}
    data-ready={ready.address === address}
    sandbox="allow-scripts"
    class={[mode, { dim: theme.dark, leaving: loaded !== address }]}
    style:width="{100 / scale}%"
    style:height="{100 / scale}%"
    style:transform={scale < 1 ? `scale(${scale})` : undefined}
  ></iframe>
</div>

<style>
  div {
    position: relative;
    overflow: hidden;
    background: var(--paper);
  }

  iframe {
    position: absolute;
    border: 0;
    transform-origin: 0 0;
  }

  .leaving {
    opacity: 0;
  }

  /* Pages count on a white canvas. Beside a dark window it is toned down. */
  .styled {
    color-scheme: light;
    background: white;
  }

  .styled.dim {
    background: #e6e4de;
  }
</style>
