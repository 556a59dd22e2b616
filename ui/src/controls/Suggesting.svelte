<!-- An input that suggests values. -->
<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  type Props = { value: string; known: string[] | Promise<string[]> } & HTMLInputAttributes;
  let { value = $bindable(), known, ...rest }: Props = $props();
  const list = $props.id();
  // WebKitGTK would open the list unasked, if its values came while the input had the focus.
  let isAsked = $state(false);
  const ask = (): void => void (isAsked = true);
</script>

<input bind:value list={isAsked ? list : undefined} oninput={ask} onpointerdown={ask} {...rest} />
<datalist id={list}>
  {#await known then values}
    {#each values as one (one)}<option value={one}></option>{/each}
  {/await}
</datalist>
