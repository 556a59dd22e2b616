<!-- Cleans a corpus with a run's cleaner, or else with Goldsieve's own. -->
<script lang="ts">
  import { untrack } from "svelte";
  import JobDialog from "../controls/JobDialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import PathsField from "../controls/PathsField.svelte";
  import TargetField from "../controls/TargetField.svelte";
  import { items, lines } from "../lists";
  import CommandField from "../scores/CommandField.svelte";
  import CommandWarning from "../scores/CommandWarning.svelte";
  import { failure } from "../shell/failure";
  import type { CleanPlan } from "../types/CleanPlan";
  import type { CleanReport } from "../types/CleanReport";
  import type { CorpusFormat } from "../types/CorpusFormat";
  import type { Dedupe } from "../types/Dedupe";
  import type { Overview } from "../types/Overview";
  import type { RunOrigin } from "../types/RunOrigin";
  import * as api from "./api";
  import CleanOutcome from "./CleanOutcome.svelte";
  import DedupeOptions from "./DedupeOptions.svelte";

  interface Props {
    project?: Overview;
    /** The run whose cleaner it is. */
    name?: string;
    origin?: RunOrigin;
    onclose: () => void;
  }
  const { project, name, origin, onclose }: Props = $props();

  const formats: Record<CorpusFormat, { label: string; extension?: string }> = {
    jsonl: { label: "jsonl: a line for each page", extension: ".jsonl" },
    text: { label: "text: a file for each page" },
    cleaneval: { label: "cleaneval: a file for each page, with markers" },
    prevertical: { label: "prevertical: for Sketch Engine", extension: ".prevert" },
  };

  const stored = untrack(() => (origin?.kind === "command" ? origin : undefined));
  let cleaner = $derived(origin?.kind === "builtin" ? origin.cleaner : (name ?? "sieve"));
  let inputs = $state("");
  let model = $state("");
  let command = $state(stored?.command ?? "");
  let batch = $state(stored?.batch ?? false);
  let format: CorpusFormat = $state("jsonl");
  let languages = $state("");
  let least: number | null = $state(null);
  let most: number | null = $state(null);
  let dedupes = $state(false);
  let dedupe: Dedupe | undefined = $state();
  let restart = $state(false);
  let out = $state("");

  const extension = $derived(formats[format].extension);

  void api.defaultDedupe().then((usual) => (dedupe = usual));

  async function work(job: number, force: boolean): Promise<CleanReport> {
    const plan: CleanPlan = {
      inputs: lines(inputs),
      run: {
        name: cleaner,
        command: stored ? command : null,
        batch,
        model: origin?.kind === "model" ? model : undefined,
        selection: [],
        resume: !restart,
        time_out: null,
      },
      filter: { languages: items(languages), min_words: least, max_words: most },
      dedupe: (dedupes && dedupe) || null,
      hashes: null,
      format,
      out,
      force,
    };
    try {
      return await api.cleanCorpus({ job, plan });
    } catch (thrown) {
      if (failure(thrown).code !== "cancelled") throw thrown;
      restart = false;
      throw new Error("Stopped. Cleaning with the same choices goes on from here.", { cause: thrown });
    }
  }
</script>

<JobDialog title={name ? `Clean a corpus with ${name}` : "Clean a corpus"} action="Clean" target={out} {work} {onclose}>
  {#snippet outcome(report)}
    <CleanOutcome {report} {out} isMarked={dedupe?.mark ?? false} />
  {/snippet}
  <PathsField
    label="Pages, folders, archives, WARC files or projects"
    bind:value={inputs}
    required
    offered={project && { "This project": project.path }}
  />
  {#if origin?.kind === "model"}
    <PathField
      label="Model"
      bind:value={model}
      choices={{ Choose: "file" }}
      hint="This run was made with {origin.file}."
      required
    />
  {:else if stored}
    <CommandField bind:command bind:batch />
  {:else if !origin}
    <label class="field">
      <span>Keep</span>
      <select bind:value={cleaner}>
        <option value="sieve">All running text, with comments and posts (sieve)</option>
        <option value="sieve-main">The main content alone (sieve-main)</option>
      </select>
    </label>
  {/if}
  <label class="field">
    <span>Format</span>
    <select bind:value={format}>
      {#each Object.entries(formats) as [value, { label }] (value)}<option {value}>{label}</option>{/each}
    </select>
  </label>
  <TargetField
    label={extension ? "File" : "New folder"}
    suffix="-corpus{extension ?? ''}"
    hint={extension && "Add .gz, .zst, .bz2 or .xz to compress it."}
    bind:path={out}
  />
  <label class="row">
    <input type="checkbox" bind:checked={dedupes} /> Keep only the first copy of repeated text
  </label>
  <details>
    <summary>More options</summary>
    <div class="stack">
      <div class="row">
        <label class="field grow">
          <span>Languages</span><input bind:value={languages} placeholder="Any, or en, de" spellcheck="false" />
        </label>
        <label class="field grow"><span>Fewest words</span><input type="number" min="0" bind:value={least} /></label>
        <label class="field grow"><span>Most words</span><input type="number" min="0" bind:value={most} /></label>
      </div>
      {#if dedupes && dedupe}<DedupeOptions bind:dedupe />{/if}
      <label class="row">
        <input type="checkbox" bind:checked={restart} /> Restart: throw away the work of an interrupted run
      </label>
    </div>
  </details>
  {#if command === stored?.command}<CommandWarning {command} />{/if}
</JobDialog>
