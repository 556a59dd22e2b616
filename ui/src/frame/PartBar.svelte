<!-- Says which part of a very long page is in sight. -->
<script lang="ts">
  const { part, parts, onturn }: { part: number; parts: number; onturn: (part: number) => void } = $props();
</script>

<div class="bar">
  <small class="grow clip">Part {part + 1} of {parts} of this long page</small>
  <button class="quiet" disabled={part === 0} onclick={() => onturn(part - 1)}>Previous part</button>
  <button class="quiet" disabled={part === parts - 1} onclick={() => onturn(part + 1)}>Next part</button>
</div>
