<script lang="ts">
  import type { Snippet } from "svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import { keyLabel } from "../keys";
  import type { Command } from "./commands";
  import type { Workbench } from "./workbench.svelte";

  type Props = { bench: Workbench; run: Command; children: Snippet } & HTMLButtonAttributes;
  const { bench, run, children, ...rest }: Props = $props();
</script>

<!-- A click leaves the focus in the pane, so that the next key still goes there. -->
<button
  class="quiet"
  title={run.keys[0] ? `${run.label} (${keyLabel(run.keys[0])})` : run.label}
  onmousedown={(event) => event.preventDefault()}
  onclick={() => bench.enqueue(() => run.run(bench))}
  {...rest}
>
  {@render children()}
</button>
