<!-- Makes runs. A command that the project holds gets to the shell only through a form, in full view. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../controls/Dialog.svelte";
  import OnlyFiltered from "../controls/OnlyFiltered.svelte";
  import PathField from "../controls/PathField.svelte";
  import { failure } from "../shell/failure";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { CleanerInfo } from "../types/CleanerInfo";
  import type { PageSelection } from "../types/PageSelection";
  import type { Run } from "../types/Run";
  import type { RunOrigin } from "../types/RunOrigin";
  import type { RunReport } from "../types/RunReport";
  import * as api from "./api";
  import CommandField from "./CommandField.svelte";
  import CommandWarning from "./CommandWarning.svelte";
  import RunOutcome from "./RunOutcome.svelte";
  import { KEEP_ALL, stem } from "../words";

  interface Props {
    cleaners: CleanerInfo[];
    selection: PageSelection;
    /** The run that fills in the form. */
    again?: Run;
    onclose: () => void;
  }
  const { cleaners, selection, again, onclose }: Props = $props();
  const kinds = { builtin: "Built-in", model: "A model", command: "A command", files: "Output in files" };

  const earlier = untrack(() => again);
  const origin = earlier?.origin;
  const usual = untrack(() => cleaners.map(({ name }) => name).filter((name) => name !== KEEP_ALL));
  const stored = origin?.kind === "command" ? origin : undefined;
  let kind: RunOrigin["kind"] = $state(origin?.kind ?? "builtin");
  let chosen = $state(origin?.kind === "builtin" ? [origin.cleaner] : usual);
  let name = $state(origin?.kind === "builtin" ? "" : (earlier?.name ?? ""));
  let command = $state(stored?.command ?? "");
  let batch = $state(stored?.batch ?? false);
  let model = $state("");
  let path = $state("");
  let resume = $state(earlier?.finished === false);
  let timeOut: number | null = $state(null);
  let filtered = $state(false);
  let reports: RunReport[] = $state.raw([]);
  let done = $state(false);

  void api.defaultTimeOut().then((seconds) => (timeOut ??= seconds));

  async function runAll(): Promise<void> {
    const plan = { selection: filtered ? selection : [], resume, time_out: timeOut, command: null, batch: false };
    const make = async (start: (job: number) => Promise<RunReport>): Promise<void> => {
      const report = await watched(start);
      reports = [...reports, report];
    };
    if (kind === "files")
      return make((job) => api.runFrom({ job, name: name.trim() || null, path, selection: plan.selection }));
    if (kind === "command")
      return make((job) => api.runCleaner({ job, plan: { ...plan, name: name.trim(), command, batch } }));
    if (kind === "model")
      return make((job) => api.runCleaner({ job, plan: { ...plan, name: name.trim() || stem(model), model } }));
    if (chosen.length === 0) throw new Error("choose at least one cleaner");
    for (const name of [...chosen]) {
      await make((job) => api.runCleaner({ job, plan: { ...plan, name } }));
      // If a later one fails, trying again doesn't repeat this one.
      chosen = chosen.filter((other) => other !== name);
    }
  }

  async function submit(): Promise<false> {
    try {
      await runAll();
      done = true;
    } catch (thrown) {
      if (failure(thrown).code !== "cancelled" || kind === "files") throw thrown;
      resume = true;
      throw new Error("stopped. The pages that were cleaned are kept, and Resume does the rest.", { cause: thrown });
    } finally {
      await shell.refresh();
    }
    return false;
  }
</script>

<Dialog
  title="Run cleaners"
  action={done ? undefined : kind === "files" ? "Read" : resume ? "Resume" : "Run"}
  {submit}
  {onclose}
>
  {#if !done}
    <div class="row kinds" role="radiogroup" aria-label="What to run">
      {#each Object.entries(kinds) as [value, label] (value)}
        <label class="row"><input type="radio" name="kind" {value} bind:group={kind} /> {label}</label>
      {/each}
    </div>
    {#if kind === "builtin"}
      <div class="field">
        {#each cleaners as { name, description } (name)}
          <label class="cleaner">
            <input type="checkbox" value={name} bind:group={chosen} />
            {name} <small>{description}</small>
          </label>
        {/each}
      </div>
    {:else}
      <label class="field">
        <span>Name of the run</span>
        <input
          bind:value={name}
          required={kind === "command"}
          placeholder={kind === "command" ? "" : "That of the file or folder"}
          spellcheck="false"
        />
      </label>
    {/if}
    {#if kind === "model"}
      <PathField label="Model" bind:value={model} choices={{ Choose: "file" }} required />
    {:else if kind === "command"}
      <CommandField bind:command bind:batch />
    {/if}
    {#if kind === "files"}
      <PathField
        label="Output"
        bind:value={path}
        choices={{ File: "file", Folder: "folder" }}
        hint="A folder or an archive of ID.txt files, or a JSON or JSON Lines file."
        required
      />
    {:else}
      <label class="row">
        <input type="checkbox" bind:checked={resume} /> Resume: clean only the pages that the newest version lacks
      </label>
      <label class="row">
        Give up on a page after <input type="number" min="0.001" step="any" bind:value={timeOut} /> seconds
      </label>
    {/if}
    <OnlyFiltered {selection} bind:checked={filtered} />
  {/if}
  <div class="stack" role="status">
    {#each reports as report, index (index)}<RunOutcome {report} />{/each}
  </div>
  {#if !done && kind === "command" && command === stored?.command}
    <CommandWarning {command} />
  {/if}
</Dialog>

<style>
  .kinds {
    gap: var(--space-4);
  }

  .field > .cleaner {
    display: grid;
    grid-template-columns: auto 96px 1fr;
    gap: var(--space-2);
    align-items: baseline;
  }

  [type="number"] {
    width: 80px;
  }

  [role="status"]:empty {
    position: absolute;
  }
</style>
