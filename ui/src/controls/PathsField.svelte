<!-- Any number of paths, one on each line, typed or chosen in the system's dialog. -->
<script lang="ts">
  import * as api from "../api";

  interface Props {
    label: string;
    value: string;
    required: boolean;
    /** Paths that a button of that name adds. */
    offered?: Record<string, string>;
  }
  let { label, value = $bindable(), required, offered = {} }: Props = $props();

  function add(paths: string[]): void {
    value = [value, ...paths].filter(Boolean).join("\n");
  }
</script>

<label class="field">
  <span>{label}, one on each line</span>
  <textarea rows="2" bind:value {required} spellcheck="false"></textarea>
</label>
<div class="row">
  <button type="button" onclick={() => api.choose({ choice: "files" }).then(add)}>Choose files…</button>
  <button type="button" onclick={() => api.choose({ choice: "folder" }).then(add)}>Choose a folder…</button>
  {#each Object.entries(offered) as [name, path] (name)}
    <button type="button" onclick={() => add([path])}>{name}</button>
  {/each}
</div>
