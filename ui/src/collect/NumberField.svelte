<script lang="ts">
  interface Props {
    label: string;
    value: number | null;
    placeholder?: string;
    min?: number;
    max?: number;
    step?: "any";
  }
  let { label, value = $bindable(), placeholder = "Default", min = 1, max = 1e9, step }: Props = $props();
</script>

<label class="field grow">
  <span class="clip">{label}</span>
  <input type="number" {placeholder} {min} {max} {step} bind:value />
</label>
