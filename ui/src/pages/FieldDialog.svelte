<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { PageId } from "../types/PageId";
  import { count } from "../words";
  import FieldInputs from "./FieldInputs.svelte";

  const { ids, names, onclose }: { ids: PageId[]; names: string[]; onclose: () => void } = $props();
  let name = $state("");
  let value = $state("");

  async function submit(): Promise<void> {
    await api.setField({ ids, name, value });
    await shell.refresh();
  }
</script>

<Dialog title="Set a field on {count(ids.length, 'page')}" action="Set" {submit} {onclose}>
  <FieldInputs bind:name bind:value {names} />
  <small>An empty value removes the field. <code>language</code> corrects the detected language.</small>
</Dialog>
