<!-- Whether annotators work in packets or in plain-editor files. -->
<script lang="ts">
  let { plain = $bindable(), packets, files }: { plain: boolean; packets: string; files: string } = $props();
</script>

<div class="field" role="radiogroup" aria-label="Kind of file">
  <label class="row">
    <input type="radio" name="medium" value={false} bind:group={plain} /> Packets <small>{packets}</small>
  </label>
  <label class="row">
    <input type="radio" name="medium" value={true} bind:group={plain} /> Text files <small>{files}</small>
  </label>
</div>
