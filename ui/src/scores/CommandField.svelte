<script lang="ts">
  let { command = $bindable(), batch = $bindable() }: { command: string; batch: boolean } = $props();

  /** No part of a command may hide below the edge of its box. */
  function fit(box: HTMLTextAreaElement): void {
    void command;
    requestAnimationFrame(() => (box.style.minHeight = `${box.scrollHeight + 2}px`));
  }
</script>

<label class="field">
  <span>Command</span>
  <textarea
    rows="2"
    bind:value={command}
    required
    spellcheck="false"
    placeholder="lynx -dump -nolist {'{}'}"
    {@attach fit}></textarea>
  <small>
    {batch
      ? 'It reads JSON lines {"id", "url", "html"} and prints {"id", "text"} for each.'
      : "It reads a page from standard input, or from the file put in place of {}, and prints its text."}
    Name files by their full paths.
  </small>
</label>
<label class="row"><input type="checkbox" bind:checked={batch} /> Batch: start it once for many pages</label>

<style>
  textarea {
    font: var(--type-small) / 1.5 var(--font-code);
  }
</style>
