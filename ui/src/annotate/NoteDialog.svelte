<!-- Asks for a line or two of text. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../controls/Dialog.svelte";
  import { keyLabel } from "../keys";

  interface Props {
    title: string;
    action: string;
    hint: string;
    initial?: string;
    submit: (text: string) => Promise<void> | void;
    onclose: () => void;
  }
  const { title, action, hint, initial = "", submit, onclose }: Props = $props();
  let text = $state(untrack(() => initial));
</script>

<Dialog {title} {action} submit={() => submit(text.trim())} {onclose}>
  <textarea rows="4" aria-label={title} dir="auto" bind:value={text}></textarea>
  <small>{hint} <kbd>{keyLabel("Mod+Enter")}</kbd> confirms.</small>
</Dialog>
