<!-- A field's name and value, with those that the project already uses as suggestions. -->
<script lang="ts">
  import * as api from "../api";

  let { name = $bindable(), value = $bindable(), names }: { name: string; value: string; names: string[] } = $props();
  const id = $props.id();
</script>

<div class="row">
  <label class="field grow">
    <span>Field</span>
    <input bind:value={name} list="{id}-names" placeholder="genre" required={value !== ""} />
  </label>
  <label class="field grow">
    <span>Value</span>
    <input bind:value list="{id}-values" />
  </label>
</div>
<datalist id="{id}-names">
  {#each ["language", ...names] as known (known)}<option value={known}></option>{/each}
</datalist>
<datalist id="{id}-values">
  {#await api.fieldValues({ name }) then values}
    {#each values as known (known)}<option value={known}></option>{/each}
  {/await}
</datalist>
