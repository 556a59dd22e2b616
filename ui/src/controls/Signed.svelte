<!-- A state, told by shape and word as well as colour. -->
<script lang="ts" module>
  /** A character, and the token of its colour. */
  export type Sign = [shape: string, colour?: "gold" | "focus" | "good" | "bad"];
</script>

<script lang="ts">
  const { sign, name }: { sign: Sign; name: string } = $props();
  const [shape, colour = "muted"] = $derived(sign);
</script>

<span class="clip"><i style:color="var(--{colour})" aria-hidden="true">{shape}</i>{name}</span>

<style>
  i {
    display: inline-block;
    width: var(--space-4);
    font: var(--type-small) var(--font-code);
  }
</style>
