<!-- Cleans a corpus with a run's cleaner. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { choose } from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import PathField from "../controls/PathField.svelte";
  import CommandField from "../scores/CommandField.svelte";
  import CommandWarning from "../scores/CommandWarning.svelte";
  import { failure } from "../shell/failure";
  import { watched } from "../shell/jobs.svelte";
  import type { Choice } from "../types/Choice";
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
    project: Overview;
    name: string;
    origin: RunOrigin;
    onclose: () => void;
  }
  const { project, name, origin, onclose }: Props = $props();

  const formats: Record<CorpusFormat, { label: string; extension?: string }> = {
    jsonl: { label: "jsonl: a line for each page", extension: ".jsonl" },
    text: { label: "text: a file for each page" },
    cleaneval: { label: "cleaneval: a file for each page, with markers" },
    prevertical: { label: "prevertical: for Sketch Engine", extension: ".prevert" },
  };

  const stored = untrack(() => (origin.kind === "command" ? origin : undefined));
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
  /** The place that was found to be taken. Cleaning to it again replaces it. */
  let taken: string | undefined = $state();
  let report: CleanReport | undefined = $state.raw();

  const extension = $derived(formats[format].extension);
  const suffix = $derived(`-corpus${extension ?? ""}`);
  let out = $derived(project.path.replace(/\.goldsieve$/, "") + suffix);
  const replacing = $derived(taken === out);

  void api.defaultDedupe().then((usual) => (dedupe = usual));

  const parts = (text: string, between: RegExp): string[] =>
    text
      .split(between)
      .map((part) => part.trim())
      .filter(Boolean);

  const add = (paths: string[]): void => void (inputs = [inputs, ...paths].filter(Boolean).join("\n"));
  const pick = async (choice: Choice): Promise<void> => add(await choose({ choice }));

  async function submit(): Promise<false> {
    const plan: CleanPlan = {
      inputs: parts(inputs, /\n/),
      run: {
        name: origin.kind === "builtin" ? origin.cleaner : name,
        command: stored ? command : null,
        batch,
        model: origin.kind === "model" ? model : undefined,
        selection: [],
        resume: !restart,
        time_out: null,
      },
      filter: { languages: parts(languages, /[\s,]/), min_words: least, max_words: most },
      dedupe: (dedupes && dedupe) || null,
      hashes: null,
      format,
      out,
      force: replacing,
    };
    try {
      report = await watched((job) => api.cleanCorpus({ job, plan }));
    } catch (thrown) {
      const { code } = failure(thrown);
      if (code === "exists") {
        taken = out;
        throw new Error("That exists already. Choose another name, or replace it.", { cause: thrown });
      }
      if (code !== "cancelled") throw thrown;
      restart = false;
      throw new Error("Stopped. Cleaning with the same choices goes on from here.", { cause: thrown });
    }
    return false;
  }
</script>

<Dialog
  title="Clean a corpus with {name}"
  action={report ? undefined : replacing ? "Replace" : "Clean"}
  danger={replacing}
  {submit}
  {onclose}
>
  {#if report}
    <CleanOutcome {report} {out} isMarked={dedupe?.mark ?? false} />
  {:else}
    <label class="field">
      <span>Pages: files, folders, archives, WARC files or projects, one on each line</span>
      <textarea rows="2" bind:value={inputs} required spellcheck="false"></textarea>
    </label>
    <div class="row">
      <button type="button" onclick={() => pick("files")}>Choose files…</button>
      <button type="button" onclick={() => pick("folder")}>Choose a folder…</button>
      <button type="button" onclick={() => add([project.path])}>This project</button>
    </div>
    {#if origin.kind === "model"}
      <PathField
        label="Model"
        bind:value={model}
        choices={{ Choose: "file" }}
        hint="This run was made with {origin.file}."
        required
      />
    {:else if stored}
      <CommandField bind:command bind:batch />
    {/if}
    <label class="field">
      <span>Format</span>
      <select bind:value={format}>
        {#each Object.entries(formats) as [value, { label }] (value)}<option {value}>{label}</option>{/each}
      </select>
    </label>
    <PathField
      label={extension ? "File" : "New folder"}
      bind:value={out}
      choices={{ Choose: { target: project.name + suffix } }}
      hint={extension && "Add .gz, .zst, .bz2 or .xz to compress it."}
      required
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
  {/if}
</Dialog>

<style>
  details .stack {
    margin-top: var(--space-3);
  }

  details :global(.grow > input) {
    width: 100%;
  }
</style>
