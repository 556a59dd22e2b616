<script lang="ts">
  interface Props {
    label: string;
    value: string | null;
    placeholder?: string;
    required?: boolean;
  }
  let { label, value = $bindable(), placeholder, required }: Props = $props();
</script>

<label class="field grow">
  <span class="clip">{label}</span>
  <input {placeholder} {required} spellcheck="false" bind:value />
</label>
