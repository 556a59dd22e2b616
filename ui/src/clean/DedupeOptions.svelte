<script lang="ts">
  import type { Dedupe } from "../types/Dedupe";

  const { dedupe = $bindable() }: { dedupe: Dedupe } = $props();
</script>

<div class="row">
  <label class="field grow">
    <span>N-gram length</span><input type="number" min="1" required bind:value={dedupe.ngram} />
  </label>
  <label class="field grow">
    <span>Paragraph share</span>
    <input type="number" min="0" max="1" step="any" required bind:value={dedupe.threshold} />
  </label>
  <label class="field grow">
    <span>Page share</span>
    <input type="number" min="0" max="1" step="any" required bind:value={dedupe.document_threshold} />
  </label>
  <label class="field grow">
    <span>Memory, MB</span><input type="number" min="1" required bind:value={dedupe.megabytes} />
  </label>
</div>
<small>A paragraph or a page is a duplicate when more than that share of its n-grams came before.</small>
<label class="row"><input type="checkbox" bind:checked={dedupe.mark} /> Mark duplicates, and remove nothing</label>
