<!-- A field's name and value, with those that the project already uses as suggestions. -->
<script lang="ts">
  import * as api from "../api";
  import Suggesting from "../controls/Suggesting.svelte";

  let { name = $bindable(), value = $bindable(), names }: { name: string; value: string; names: string[] } = $props();
</script>

<div class="row">
  <label class="field grow">
    <span>Field</span>
    <Suggesting bind:value={name} known={["language", ...names]} placeholder="genre" required={value !== ""} />
  </label>
  <label class="field grow">
    <span>Value</span>
    <Suggesting bind:value known={api.fieldValues({ name })} />
  </label>
</div>
