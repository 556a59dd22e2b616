<!-- A page's status, told by shape and word as well as colour. -->
<script lang="ts">
  import type { PageStatus } from "../types/PageStatus";
  import { statusNames } from "../words";

  const { status }: { status: PageStatus } = $props();
  const signs: Record<PageStatus, string> = { new: "○", in_progress: "◐", gold: "●", disputed: "◆", rejected: "✕" };
</script>

<span class="clip"><i class={status} aria-hidden="true">{signs[status]}</i>{statusNames[status]}</span>

<style>
  i {
    display: inline-block;
    width: var(--space-4);
    color: var(--muted);
    font: var(--type-small) var(--font-code);
  }

  .gold {
    color: var(--gold);
  }

  .in_progress {
    color: var(--focus);
  }

  .disputed {
    color: var(--bad);
  }
</style>
