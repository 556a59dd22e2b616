<script lang="ts">
  import type { Agreement } from "../types/Agreement";
  import type { PairwiseAgreement } from "../types/PairwiseAgreement";
  import type { PooledAgreement } from "../types/PooledAgreement";
  import { count, number } from "../words";
  import { figure, interval } from "./figures";

  const { agreement, matrix }: { agreement: Agreement; matrix: string } = $props();
  const columns = [
    ["alpha", "Krippendorff's α"],
    ["kappa", "Cohen's κ"],
    ["pi", "Fleiss' π"],
    ["f1", "Words F1"],
    ["marker_alpha", "Marker α"],
  ] as const;
  const groups: [string, PooledAgreement][] = $derived([
    ["All", agreement],
    ["Without a draft", agreement.without_draft],
    ...(agreement.languages.length > 1 ? agreement.languages : []).map((one): [string, PooledAgreement] => [
      `Language: ${one.language ?? "unknown"}`,
      one,
    ]),
  ]);
</script>

{#snippet cell(value: number | null, ends: [number, number] | null)}
  <td class="number">{figure(value)}<br /><small>{interval(ends)}</small></td>
{/snippet}

{#snippet pairwise(heading: string, rows: [string, PairwiseAgreement][])}
  <table>
    <thead>
      <tr>
        <th>{heading}</th>
        {#each ["Pages", "Cohen's κ", "Words F1"] as label (label)}<th class="number">{label}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as [name, one] (name)}
        <tr>
          <th scope="row">{name}</th>
          <td class="number">{number(one.pages)}</td>
          {@render cell(one.kappa, one.kappa_interval)}
          {@render cell(one.f1, one.f1_interval)}
        </tr>
      {/each}
    </tbody>
  </table>
{/snippet}

<!-- It scrolls, and holds no control that the keyboard could reach it by. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="sheet" tabindex="0" aria-label="Agreement">
  <table class="pooled">
    <thead>
      <tr>
        <th>Annotations</th>
        <th class="number">Pages</th>
        {#each columns as [key, label] (key)}<th class="number">{label}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each groups as [name, { pages, scores, intervals }] (name)}
        <tr>
          <th scope="row">{name}</th>
          <td class="number">{number(pages)}</td>
          {#each columns as [key] (key)}{@render cell(scores[key], intervals[key])}{/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <div class="muted">
    <p>
      People who accept the same draft agree perfectly. Finished unedited by someone: {count(
        agreement.unedited,
        "page",
      )}. Intervals are 95%, over resampled sites.
    </p>
    {#each agreement.notes as note (note)}<p>{note}</p>{/each}
  </div>
  <!-- A single pair's figures are those above. -->
  {#if agreement.pairs.length > 1}
    <div class="parts">
      <figure>
        <figcaption>Cohen's κ of each pair</figcaption>
        <!-- eslint-disable-next-line svelte/no-at-html-tags -- Rust drew it, with its text escaped. -->
        {@html matrix}
      </figure>
      {@render pairwise(
        "With all others",
        agreement.annotators.map((one) => [one.annotator, one]),
      )}
      {@render pairwise(
        "Pair",
        agreement.pairs.map((one) => [one.annotators.join(" and "), one]),
      )}
    </div>
  {/if}
</section>

<style>
  .pooled {
    max-width: 900px;
  }

  .parts {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-5) var(--space-6);
    align-items: start;
    margin-top: var(--space-2);
  }

  figure {
    --plot-accent: var(--gold);
    margin: 0;
  }

  figcaption {
    padding-block: var(--space-1);
    color: var(--muted);
    font-size: var(--type-small);
    font-weight: 600;
  }
</style>
