<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../controls/Dialog.svelte";
  import { keyLabel } from "../keys";

  const { comment, onsave, onclose }: { comment: string; onsave: (text: string) => void; onclose: () => void } =
    $props();
  let text = $state(untrack(() => comment));
</script>

<Dialog title="Comment on this page" action="Save" submit={() => onsave(text.trim())} {onclose}>
  <textarea rows="5" aria-label="Comment" dir="auto" bind:value={text}></textarea>
  <small>It stays with your annotation, and out of the gold. <kbd>{keyLabel("Mod+Enter")}</kbd> saves.</small>
</Dialog>
