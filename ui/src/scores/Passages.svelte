<script lang="ts">
  const { title, passages }: { title: string; passages: string[] } = $props();
</script>

{#if passages.length > 0}
  <h3>{title}</h3>
  {#each passages as passage, index (index)}<blockquote dir="auto">{passage}</blockquote>{/each}
{/if}
