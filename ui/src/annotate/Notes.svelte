<!-- What others want the annotator to know about this page. -->
<script lang="ts">
  import type { OpenPage } from "../types/OpenPage";

  const { page }: { page: OpenPage } = $props();
  const notes = $derived(
    [
      page.task?.sent_back != null && `Sent back to you: ${page.task.sent_back}`,
      page.review?.changed.length &&
        `The work of ${page.review.changed.join(" and ")} has changed since this gold was settled. Finish again to confirm it.`,
      ...(page.review?.rejections.map(({ annotator, reason }) => `${annotator} rejected this page: ${reason}`) ?? []),
    ].filter(Boolean),
  );
</script>

{#each notes as note (note)}<p class="bar" role="note">{note}</p>{/each}

<style>
  .bar {
    background: var(--gold-wash);
  }
</style>
