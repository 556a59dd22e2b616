<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import { keyLabel } from "../keys";
  import { allCommands } from "./commands";
  import { deletionRules, markerRules, otherRules } from "./rules";

  const { guidelines, ontutorial, onclose }: { guidelines: string; ontutorial: () => void; onclose: () => void } =
    $props();
  let dialog: Dialog;
  const keyed = allCommands.filter(({ keys }) => keys.length > 0);
  const groups = [...new Set(keyed.map(({ group }) => group))];
</script>

<Dialog bind:this={dialog} title="The rules and the keys" wide {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (It takes the focus so that it can be scrolled by key.) -->
  <div class="help" tabindex="0" role="document">
    <section class="stack">
      {#if guidelines}
        <h3>This project's own rules</h3>
        <p class="own" dir="auto">{guidelines}</p>
      {/if}
      <h3>Keep the running text, and mark each part</h3>
      {#each Object.entries(markerRules) as [marker, rule] (marker)}
        <p class="row marker"><span data-marker={marker}></span>{rule}</p>
      {/each}
      <h3>Delete</h3>
      <ul>
        {#each deletionRules as rule (rule)}<li>{rule}</li>{/each}
      </ul>
      <h3>Also</h3>
      <ul>
        {#each otherRules as rule (rule)}<li>{rule}</li>{/each}
      </ul>
      <p><button type="button" onclick={() => (ontutorial(), dialog.close())}>Take the five-minute tutorial</button></p>
    </section>
    <div class="keys">
      {#each groups as group (group)}
        <section>
          <h3>{group}</h3>
          {#each keyed.filter((command) => command.group === group) as { label, keys } (label)}
            <p class="row"><span class="grow">{label}</span><kbd>{keyLabel(keys[0] ?? "")}</kbd></p>
          {/each}
        </section>
      {/each}
      <section>
        <h3>In the page</h3>
        <p>Click keeps or deletes a block, and Shift-click all since the last click. Drag to select.</p>
      </section>
    </div>
  </div>
</Dialog>

<style>
  .help {
    display: grid;
    grid-template-columns: 1fr 1.7fr;
    gap: var(--space-6);
    outline: none;
  }

  .stack {
    gap: var(--space-2);
  }

  .own {
    white-space: pre-wrap;
  }

  .marker {
    align-items: baseline;
  }

  ul {
    margin: 0;
    padding-inline-start: var(--space-4);
  }

  .keys {
    columns: 2;
    column-gap: var(--space-5);
  }

  .keys section {
    padding-bottom: var(--space-3);
    break-inside: avoid;
  }

  .keys p {
    margin-top: 2px;
    font-size: var(--type-small);
  }
</style>
