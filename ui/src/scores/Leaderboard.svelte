<script lang="ts">
  import type { Standing } from "../types/Standing";
  import { count, KEEP_ALL } from "../words";
  import { type Sheet, start, type Tab, type View } from "./view.svelte";

  interface Props {
    view: View;
    sheet: Sheet;
    /** What the metric measures. */
    about?: string;
    description: string;
    /** What starts cleaning a corpus with a row's cleaner, unless its output came from files. */
    cleanWith: (run: string) => (() => void) | undefined;
  }
  const { view, sheet, about, description, cleanWith }: Props = $props();
  const { board, plots } = $derived(sheet);
  const { rows, is_figure } = $derived(sheet.tables[0] ?? { rows: [], is_figure: [] });
  const headings = $derived(rows[0] ?? []);
  const figures = $derived([...headings.keys()].filter((column) => is_figure[column]));

  /** What the table says in words goes under its row, where it has room. */
  const remarks = ({ ties, notes }: Standing): string[] =>
    ties.length > 0 ? [`Tied with ${ties.join(", ")}.`, ...notes] : notes;

  function look(run: Standing, tab: Tab): void {
    Object.assign(view.places, { pages: start(), causes: start() });
    [view.run, view.against, view.tab] = [run.name, "", tab];
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="sheet" aria-label="Leaderboard" tabindex="0">
  <div>
    <h2>{count(board.pages, "page")} from {count(board.sites, "site")}</h2>
    {#if description}<p class="muted">{description}</p>{/if}
  </div>
  <table>
    <thead>
      <tr>
        <th class="number rank">Rank</th>
        <th>{headings[0]}</th>
        {#each figures as column (column)}<th class="number">{headings[column]}</th>{/each}
        <th><span class="spoken">Actions</span></th>
      </tr>
    </thead>
    {#each board.runs as run, index (run.name)}
      {const cells = $derived(rows[index + 1] ?? [])}
      {const notes = $derived(remarks(run))}
      {const clean = $derived(cleanWith(run.name))}
      <tbody>
        <tr class={{ noted: notes.length > 0 }}>
          <td class="number muted">{run.rank}</td>
          <th class="name" scope="row">
            {run.name}{#if run.seen + run.drafted > 0}<small class="problem">Caution</small>{/if}
          </th>
          {#each figures as column (column)}<td class={["number", { headline: column === 1 }]}>
              {cells[column]}
            </td>{/each}
          <td class="actions">
            <button class="quiet" aria-label="Errors of {run.name}" onclick={() => look(run, "Worst pages")}>
              Errors
            </button>
            <button class="quiet" aria-label="Causes of errors in {run.name}" onclick={() => look(run, "Causes")}>
              Causes
            </button>
            <button
              class="quiet"
              aria-label="Clean a corpus with {run.name}"
              title={clean
                ? "Clean a corpus with this cleaner"
                : "This run was read from files, so there is no cleaner to run"}
              disabled={!clean}
              onclick={clean}
            >
              Clean…
            </button>
          </td>
        </tr>
        {#if notes.length > 0}
          <tr>
            <td></td>
            <td class="notes" colspan={figures.length + 2}>
              {#each notes as note, index (index)}<p>{note}</p>{/each}
            </td>
          </tr>
        {/if}
      </tbody>
    {/each}
  </table>
  {#if board.runs.length === 1}
    <p>{KEEP_ALL} is the baseline: each page's whole text. Run cleaners to see how far they beat it.</p>
  {/if}
  <div class="muted">
    {#each board.notes as note, index (index)}<p>{note}</p>{/each}
    <p><small>{board.metric}: {about}{board.unit === "count" ? " (lower is better)" : ""}</small></p>
    <p><code title="Scores can be compared only if their signatures are the same">{board.signature}</code></p>
  </div>
  <div class="plots">
    {#each [["Precision and recall", plots.precision_recall], ["Pages by score", plots.distribution]] as [title, svg] (title)}
      {#if svg}
        <div>
          <h3>{title}</h3>
          <!-- eslint-disable-next-line svelte/no-at-html-tags -- drawn and escaped by Plots::of -->
          {@html svg}
        </div>
      {/if}
    {/each}
  </div>
</section>

<style>
  table {
    max-width: 1200px;
  }

  .rank {
    width: 0;
  }

  .headline {
    font-weight: 600;
  }

  thead th {
    white-space: normal;
    vertical-align: bottom;
  }

  th small {
    display: inline-block;
    margin-inline-start: var(--space-2);
  }

  tr.noted {
    border-bottom: 0;
  }

  td.notes {
    padding-top: 0;
    color: var(--muted);
    font-size: var(--type-small);
    overflow-wrap: anywhere;
  }

  td.actions {
    padding-block: 2px;
    color: var(--gold-ink);
    text-align: end;
    white-space: nowrap;
  }

  @media (width < 1100px) {
    th,
    td,
    .actions button {
      padding-inline: var(--space-1);
    }
  }

  .plots {
    --plot-accent: var(--gold-ink);
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(400px, 1fr));
    gap: var(--space-5);
    max-width: 1200px;
  }

  .plots > div {
    max-width: 600px;
  }
</style>
