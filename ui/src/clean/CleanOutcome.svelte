<script lang="ts">
  import Skipped from "../controls/Skipped.svelte";
  import type { CleanReport } from "../types/CleanReport";
  import { count, number } from "../words";

  const { report, out, isMarked }: { report: CleanReport; out: string; isMarked: boolean } = $props();
  const went = $derived(isMarked ? "marked" : "removed");
  const rows = $derived(
    Object.entries({
      "Pages done before the interruption": report.resumed,
      "Pages written with no text": report.empty,
      "Pages left out by language": report.other_language,
      "Pages left out by length": report.other_length,
      [`Identical documents ${went}`]: report.identical_documents,
      [`Near-duplicate documents ${went}`]: report.near_documents,
      [`Near-duplicate paragraphs ${went}`]: report.near_paragraphs,
      [`Repeated snippets ${went}`]: report.snippets,
    }).filter(([, value]) => value > 0),
  );
</script>

<p role="status">
  <strong>Cleaned {count(report.pages, "page")}</strong>, and wrote {number(report.written)} to <code>{out}</code>.
</p>
{#if rows.length > 0}
  <table>
    <tbody>
      {#each rows as [label, value] (label)}<tr><td>{label}</td><td class="number">{number(value)}</td></tr>{/each}
    </tbody>
  </table>
{/if}
<Skipped skipped={report.first_skipped} total={report.skipped} />
