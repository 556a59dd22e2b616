<script lang="ts">
  import type { Overview } from "../types/Overview";

  const { project }: { project: Overview } = $props();
</script>

<h1>{project.name}</h1>
