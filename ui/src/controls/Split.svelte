<!-- Two panes side by side, with a divider that moves by mouse or by arrow keys. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { preferences } from "../shell/preferences.svelte";

  const { left, right }: { left: Snippet; right: Snippet } = $props();
  const [LEAST, MOST] = [25, 70];
  let dragging = $state(false);

  function move(percent: number): void {
    preferences.divider = Math.min(MOST, Math.max(LEAST, percent));
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowLeft: -2, ArrowRight: 2 }[event.key];
    if (!step) return;
    event.stopPropagation();
    move(preferences.divider + step);
  }
</script>

<div class={["split grow", { dragging }]} style:grid-template-columns="{preferences.divider}% 1px minmax(0, 1fr)">
  <div class="screen">{@render left()}</div>
  <div
    class="divider"
    role="slider"
    tabindex="0"
    aria-label="Width of the page"
    aria-valuemin={LEAST}
    aria-valuemax={MOST}
    aria-valuenow={Math.round(preferences.divider)}
    {onkeydown}
    onpointerdown={(event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      dragging = true;
    }}
    onpointermove={(event) => dragging && move((event.clientX / innerWidth) * 100)}
    onlostpointercapture={() => (dragging = false)}
  ></div>
  <div class="screen">{@render right()}</div>
</div>

<style>
  .split {
    display: grid;
    grid-template-rows: minmax(0, 1fr);
  }

  .divider {
    position: relative;
    z-index: 1;
    background: var(--line);
    cursor: col-resize;
  }

  .divider::after {
    content: "";
    position: absolute;
    inset: 0 -6px 0 0;
  }

  .divider:is(:hover, :focus-visible) {
    outline: 1px solid var(--focus);
    outline-offset: 0;
    background: var(--focus);
  }

  .dragging .screen {
    pointer-events: none;
    -webkit-user-select: none;
    user-select: none;
  }
</style>
