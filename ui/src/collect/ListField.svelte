<!-- A few values on one line, between commas or spaces. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { items } from "../lists";
  import TextField from "./TextField.svelte";

  let { label, placeholder, values = $bindable() }: { label: string; placeholder: string; values: string[] } = $props();
  let text = $state(untrack(() => values.join(", ")));

  function set(typed: string | null): void {
    text = typed ?? "";
    values = items(text);
  }
</script>

<TextField {label} {placeholder} bind:value={() => text, set} />
