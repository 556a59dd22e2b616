<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import { preferences } from "./preferences.svelte";

  const { onclose }: { onclose: () => void } = $props();
  let name = $state(preferences.annotator);

  async function submit(): Promise<void> {
    preferences.annotator = await api.annotator({ name: name.trim() });
  }
</script>

<Dialog title="Who is annotating?" action="Continue" {submit} {onclose}>
  <label class="field">
    <span>Your name or handle</span>
    <input bind:value={name} required spellcheck="false" />
    <small>
      Letters, digits and underscores. Your work is saved under it, and exported in files such as <code>
        163-{name || "name"}.txt
      </code>.
    </small>
  </label>
</Dialog>
