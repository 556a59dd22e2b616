<!-- One conflict at a time. -->
<script lang="ts">
  import Dialog from "../controls/Dialog.svelte";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { ConflictVersion } from "../types/ConflictVersion";
  import { count } from "../words";
  import * as api from "./api";
  import { duration } from "./figures";

  const { onclose }: { onclose: () => void } = $props();

  const answer = new Answer(() => api.conflicts());
  let at = $state(0);
  let chosen: number | undefined = $state();
  const conflict = $derived(answer.value?.[at]);
  const states = { in_progress: "Unfinished", done: "Done", rejected: "Rejected" };
  const standing = ({ provenance, sent_back }: ConflictVersion): string =>
    sent_back === null ? states[provenance.status] : "Sent back";
  const effort = ({ provenance: { edit_count, active_ms } }: ConflictVersion): string =>
    active_ms > 0 ? `; ${count(edit_count, "edit")} in ${duration(active_ms)}` : "";

  /** Returns whether that was the last. */
  function step(): boolean {
    [at, chosen] = [at + 1, undefined];
    return conflict === undefined;
  }

  async function submit(): Promise<boolean> {
    if (chosen === undefined) return false;
    await api.chooseVersions({ numbers: [chosen] });
    await shell.refresh();
    return step();
  }
</script>

<Dialog title="Which version counts?" action={conflict && "Keep this version"} wide {submit} {onclose}>
  <Answered {answer}>
    {#snippet children(conflicts)}
      {#if conflict}
        <div class="stack">
          <div class="row">
            <p class="grow" role="status">
              <strong>Page {conflict.page}, by {conflict.annotator}</strong>, was changed in two files.
              <span class="muted">Conflict {at + 1} of {conflicts.length}</span>
            </p>
            {#if at + 1 < conflicts.length}<button type="button" onclick={step}>Decide later</button>{/if}
          </div>
          <div class="versions" role="radiogroup" aria-label="Versions">
            {#each conflict.versions as version, index (version.number)}
              {const { comment, reason } = $derived(version.provenance)}
              <label class={["stack", { chosen: chosen === version.number }]}>
                <span class="row">
                  <input
                    type="radio"
                    name="version"
                    value={version.number}
                    bind:group={chosen}
                    required
                    {@attach (input) => void (index === 0 && input.focus())}
                  />
                  <strong>Version {index + 1}</strong>
                  <small> {standing(version)}; keeps {count(version.words, "word")}{effort(version)}</small>
                </span>
                {#each [reason, comment].filter(Boolean) as note, index (index)}<em>{note}</em>{/each}
                <small>
                  {version.own.length > 0 ? "Only this version has" : "It keeps nothing that the other doesn't."}
                </small>
                {#each version.own as passage, index (index)}<q dir="auto">{passage}</q>{/each}
              </label>
            {/each}
          </div>
        </div>
      {:else}
        <p>No conflict is open.</p>
      {/if}
    {/snippet}
  </Answered>
</Dialog>

<style>
  .versions {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
    gap: var(--space-3);
  }

  label {
    gap: var(--space-2);
    padding: var(--space-3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  .chosen {
    border-color: var(--gold);
    background: var(--gold-wash);
  }
</style>
