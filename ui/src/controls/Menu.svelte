<!-- A button that opens a list of rarer actions. -->
<script lang="ts">
  const { label, actions }: { label: string; actions: Record<string, () => void> } = $props();
  let open = $state(false);
  let menu: HTMLElement;

  function onkeydown(event: KeyboardEvent): void {
    if (open && event.key === "Escape") close();
  }

  function close(): void {
    open = false;
    menu.querySelector("button")?.focus();
  }
</script>

<svelte:window {onkeydown} onclick={({ target }) => menu.contains(target as Node) || (open = false)} />

<div class="menu" bind:this={menu}>
  <button aria-expanded={open} onclick={() => (open = !open)}>{label} ▾</button>
  {#if open}
    <div class="list">
      {#each Object.entries(actions) as [name, action] (name)}
        <button class="quiet" onclick={() => (close(), action())}>{name}</button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .menu {
    position: relative;
  }

  .list {
    position: absolute;
    top: 32px;
    right: 0;
    z-index: 2;
    display: grid;
    padding: var(--space-1);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
    box-shadow: var(--shadow);
  }

  .list button {
    justify-content: start;
  }
</style>
