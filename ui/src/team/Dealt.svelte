<!-- Who got what. -->
<script lang="ts">
  import type { TeamDeal } from "../types/TeamDeal";
  import { count, number } from "../words";

  const { verb, deal }: { verb: string; deal: TeamDeal } = $props();
  const MOST = 30;
</script>

<p role="status">
  <strong>{verb} {count(deal.pages, "page")}.</strong>
  {#if deal.full_text > 0 && deal.shares.length > 0}{number(deal.full_text)} will start from the full text.{/if}
</p>
{#if deal.pages > 0 && deal.shares.length > 0}
  <table>
    <thead><tr><th>Annotator</th><th class="number">Pages</th><th class="number">Words</th></tr></thead>
    <tbody>
      {#each deal.shares as { annotator, pages, words } (annotator)}
        <tr>
          <th scope="row">{annotator}</th>
          <td class="number">{number(pages)}</td>
          <td class="number">{number(words)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
{#if deal.passed_over > 0}
  <p class="muted">
    Passed over {count(deal.passed_over, "page")}: they have their annotators, are for practice, or are settled.
  </p>
{/if}
{#if deal.short.length > 0}
  <p class="problem">
    Nobody else can take {count(deal.short.length, "page")}, for their language or because all have had them:
    {deal.short.slice(0, MOST).join(", ")}{deal.short.length > MOST ? ", …" : ""}
  </p>
{/if}
