<!-- Where to write. It suggests a place beside the project, and again whenever the suffix changes. -->
<script lang="ts">
  import { shell } from "../shell/shell.svelte";
  import PathField from "./PathField.svelte";

  let {
    label,
    suffix,
    hint,
    path = $bindable(),
  }: { label: string; suffix: string; hint?: string; path: string } = $props();
  // Derived, so that reading the project again doesn't undo the person's choice.
  const usual = $derived(shell.project?.path.replace(/\.goldsieve$/, () => suffix) ?? "");

  $effect(() => {
    if (usual) path = usual;
  });
</script>

<PathField
  {label}
  {hint}
  bind:value={path}
  choices={{ Choose: { target: (shell.project?.name ?? "clean") + suffix } }}
  required
/>
