<!-- Stands under a command that comes from the project file. -->
<script lang="ts">
  import { count } from "../words";

  const { command }: { command: string } = $props();
  const INVISIBLE = /[^\P{C}\n\t]/u;
</script>

<p class="warning">
  This command ({count(command.split("\n").length, "line")}) comes from the project file, and can do all that you can.
  Read it before you run it.
  {#if INVISIBLE.test(command)}<strong>It holds invisible characters, so it may not be what it seems.</strong>{/if}
</p>

<style>
  .warning {
    position: sticky;
    bottom: 0;
    padding: var(--space-2);
    border: 1px solid var(--gold);
    border-radius: var(--radius);
    background: var(--ground);
  }
</style>
