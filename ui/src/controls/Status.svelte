<script lang="ts">
  import type { PageStatus } from "../types/PageStatus";
  import { sentence } from "../words";
  import Signed, { type Sign } from "./Signed.svelte";

  const { status }: { status: PageStatus } = $props();
  const signs: Record<PageStatus, Sign> = {
    new: ["○"],
    in_progress: ["◐", "focus"],
    gold: ["●", "gold"],
    disputed: ["◆", "bad"],
    rejected: ["✕"],
  };
</script>

<Signed sign={signs[status]} name={sentence(status.replace("_", " "))} />
