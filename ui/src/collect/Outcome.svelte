<script lang="ts">
  import Signed, { type Sign } from "../controls/Signed.svelte";
  import type { AddressOutcome } from "../types/AddressOutcome";
  import { sentence } from "../words";

  const { outcome }: { outcome: AddressOutcome } = $props();
  const signs: Record<AddressOutcome, Sign> = {
    kept: ["●", "good"],
    duplicate: ["="],
    filtered: ["▽"],
    skipped: ["–"],
    forbidden: ["⊘", "bad"],
    failed: ["✕", "bad"],
    queued: ["○"],
    listed: ["≡"],
  };
</script>

<Signed sign={signs[outcome]} name={sentence(outcome)} />
