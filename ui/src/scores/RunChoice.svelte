<script lang="ts">
  interface Props {
    label: string;
    names: string[];
    value: string;
    /** What to call the choice of no run, if there is one. */
    none?: string;
    onchoose: (name: string) => void;
  }
  const { label, names, value, none, onchoose }: Props = $props();
</script>

<label class="row">
  {label}
  <select {value} onchange={(event) => onchoose(event.currentTarget.value)}>
    {#if none}<option value="">{none}</option>{/if}
    {#each names as name (name)}<option value={name}>{name}</option>{/each}
  </select>
</label>

<style>
  label {
    flex: none;
  }
</style>
