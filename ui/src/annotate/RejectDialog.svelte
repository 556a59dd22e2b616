<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";

  const { onreject, onclose }: { onreject: (reason: string) => void; onclose: () => void } = $props();
  const reasons = ["not text", "broken", "wrong language", "spam", "duplicate", "other"];
  let reason = $state("not text");
  let detail = $state("");
  const submit = (): void => onreject(detail.trim() ? `${reason}: ${detail.trim()}` : reason);
</script>

<Dialog title="Reject this page" action="Reject" {submit} {onclose}>
  <div class="field" role="radiogroup" aria-label="Reason">
    {#each reasons as value (value)}
      <label class="row"><input type="radio" name="reason" {value} bind:group={reason} /> {value}</label>
    {/each}
  </div>
  <input aria-label="Details" placeholder="Details" bind:value={detail} required={reason === "other"} />
  <small>
    A rejected page has no gold and is not scored. If a page is all boilerplate, delete everything and finish it
    instead.
  </small>
</Dialog>
