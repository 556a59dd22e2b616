<!-- An address's outcome, told by shape and word as well as colour. -->
<script lang="ts">
  import type { AddressOutcome } from "../types/AddressOutcome";
  import { sentence } from "../words";

  const { outcome }: { outcome: AddressOutcome } = $props();
  const signs: Record<AddressOutcome, string> = {
    kept: "●",
    duplicate: "=",
    filtered: "▽",
    skipped: "–",
    forbidden: "⊘",
    failed: "✕",
    queued: "○",
    listed: "≡",
  };
</script>

<span class="clip"><i class={outcome} aria-hidden="true">{signs[outcome]}</i>{sentence(outcome)}</span>

<style>
  i {
    display: inline-block;
    width: var(--space-4);
    color: var(--muted);
    font: var(--type-small) var(--font-code);
  }

  .kept {
    color: var(--good);
  }

  .failed,
  .forbidden {
    color: var(--bad);
  }
</style>
