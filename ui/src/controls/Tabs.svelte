<script lang="ts" generics="Tab extends string">
  let { label, tabs, tab = $bindable() }: { label: string; tabs: readonly Tab[]; tab: Tab } = $props();
</script>

<nav class="row grow" aria-label={label}>
  {#each tabs as name (name)}
    <button class="quiet" aria-current={tab === name ? "page" : undefined} onclick={() => (tab = name)}>{name}</button>
  {/each}
</nav>

<style>
  nav {
    gap: var(--space-1);
    min-width: max-content;
  }
</style>
