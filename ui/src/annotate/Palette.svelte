<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import { keyLabel } from "../keys";
  import { allCommands, type Command } from "./commands";
  import type { Workbench } from "./workbench.svelte";

  const { bench, onchoose, onclose }: { bench: Workbench; onchoose: (command: Command) => void; onclose: () => void } =
    $props();
  let dialog: Dialog;
  let search = $state("");
  let cursor = $state(0);
  const found = $derived(
    allCommands.filter(
      ({ label, applies }) =>
        (applies?.(bench) ?? true) &&
        search
          .toLowerCase()
          .split(" ")
          .every((word) => label.toLowerCase().includes(word)),
    ),
  );

  function choose(command?: Command): void {
    if (!command) return;
    onchoose(command);
    dialog.close();
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) cursor = (cursor + step + found.length) % found.length;
    else if (event.key === "Enter") choose(found[cursor]);
    else return;
    event.preventDefault();
    document.getElementById(`action-${cursor}`)?.scrollIntoView({ block: "nearest" });
  }
</script>

<Dialog bind:this={dialog} title="Actions" {onclose}>
  <input
    role="combobox"
    aria-label="Search actions"
    aria-controls="actions"
    aria-expanded="true"
    aria-activedescendant={found[cursor] && `action-${cursor}`}
    placeholder="Search actions"
    bind:value={search}
    oninput={() => (cursor = 0)}
    {onkeydown}
  />
  <div id="actions" role="listbox" aria-label="Actions">
    {#each found as command, index (command.label)}
      <button
        type="button"
        id="action-{index}"
        class="quiet"
        role="option"
        tabindex="-1"
        aria-selected={index === cursor}
        onclick={() => choose(command)}
      >
        {command.label}
        {#if command.keys[0]}<kbd>{keyLabel(command.keys[0])}</kbd>{/if}
      </button>
    {/each}
  </div>
</Dialog>

<style>
  #actions {
    height: 364px;
    overflow-y: auto;
  }

  button {
    display: flex;
    justify-content: space-between;
    width: 100%;
  }

  [aria-selected="true"] {
    background-color: var(--gold-wash);
    box-shadow: inset 2px 0 var(--gold);
  }
</style>
