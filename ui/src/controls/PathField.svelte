<!-- A path that can be typed, or chosen in the system's dialog. -->
<script lang="ts">
  import * as api from "../api";
  import type { Choice } from "../types/Choice";

  interface Props {
    label: string;
    value: string;
    /** A button for each way of choosing. */
    choices: Record<string, Choice>;
    hint?: string;
    required?: boolean;
  }
  let { label, value = $bindable(), choices, hint, required = false }: Props = $props();
  const id = $props.id();

  async function choose(choice: Choice): Promise<void> {
    value = (await api.choose({ choice }))[0] ?? value;
  }
</script>

<div class="field">
  <label for={id}>{label}</label>
  <div class="row">
    <input {id} class="grow" bind:value {required} spellcheck="false" />
    {#each Object.entries(choices) as [name, choice] (name)}
      <button type="button" aria-label="{label}: {name}" onclick={() => choose(choice)}>{name}…</button>
    {/each}
  </div>
  {#if hint}<small>{hint}</small>{/if}
</div>
