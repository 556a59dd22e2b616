<!-- An answer, or why there is none yet. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { Answer } from "./answer.svelte";

  const { answer, children }: { answer: Answer<T>; children: Snippet<[T]> } = $props();
</script>

{#if answer.value !== undefined}
  <div class="screen" aria-busy={answer.waiting}>{@render children(answer.value)}</div>
{:else if answer.failure && !answer.waiting}
  <div class="empty">
    <p class="problem" role="alert">{answer.failure.message}</p>
    <button onclick={() => answer.retry()}>Try again</button>
  </div>
{:else}
  <p class="empty muted" role="status">Working it out…</p>
{/if}

<style>
  /* Figures that are about to be replaced fade, unless that takes no time. */
  [aria-busy="true"] {
    opacity: 0.45;
    transition: opacity 0.1s 0.4s;
  }
</style>
