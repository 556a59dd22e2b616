<!-- Offers to limit a job to the pages that the screen is filtered to, if it is. -->
<script lang="ts">
  import type { PageSelection } from "../types/PageSelection";
  import { conditions } from "../words";

  let { selection, checked = $bindable() }: { selection: PageSelection; checked: boolean } = $props();
</script>

{#if selection.length > 0}
  <label class="row"><input type="checkbox" bind:checked /> Only pages with {conditions(selection)}</label>
{/if}
