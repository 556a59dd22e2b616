<!-- Pages where all cleaners agree against the gold. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { shell } from "../shell/shell.svelte";
  import { count, KEEP_ALL, number, percent } from "../words";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import * as api from "./api";
  import Browser from "./Browser.svelte";
  import Passages from "./Passages.svelte";
  import { runNames, type Sheet, type View } from "./view.svelte";

  const { view, sheet }: { view: View; sheet: Sheet } = $props();
  const stamp = $derived(sheet.stamp);
  const doubts = new Answer((job) => (void stamp, api.doubtfulGold({ job, request: untrack(() => sheet.request) })));
  const pages = $derived(doubts.value?.map(({ page }) => page) ?? []);

  function open(at: number): void {
    const runs = runNames(sheet).filter((name) => name !== KEEP_ALL);
    const excerpts = doubts.value?.map(({ all_keep, all_drop }) => all_keep.excerpts[0] ?? all_drop.excerpts[0]);
    view.inspection = { pages, excerpts, at, runs, run: view.runAmong(runs) };
  }
</script>

<Answered answer={doubts}>
  {#snippet children(doubts)}
    {#if doubts.length === 0}
      <div class="empty">
        <h2>No gold is in doubt</h2>
        <p class="muted">
          Pages are listed here when all cleaners agree against the gold. That takes at least two besides {KEEP_ALL}.
        </p>
      </div>
    {:else}
      <p class="bar">
        On {count(doubts.length, "page")} all cleaners agree against the gold, so the gold may be wrong.
      </p>
      <Browser
        label="Doubtful gold"
        items={doubts}
        headings={["Page", "In doubt", "All keep", "All drop"]}
        cells={({ page, share, all_keep, all_drop }) => [
          page,
          percent(share),
          number(all_keep.words),
          number(all_drop.words),
        ]}
        onopen={open}
        bind:place={view.places.doubts}
      >
        {#snippet detail({ page, url, cleaners, all_keep, all_drop }, at)}
          <div class="row">
            <h2 class="grow clip" title={url}>{page}</h2>
            <button onclick={() => open(at)}>Show on the page</button>
            <button onclick={() => shell.go({ name: "annotate", route: { pages, first: page } })}>
              Correct the gold
            </button>
          </div>
          <Passages
            title="{cleaners} cleaners keep {count(all_keep.words, 'word')} that the gold drops"
            passages={all_keep.excerpts}
          />
          <Passages
            title="{cleaners} cleaners drop {count(all_drop.words, 'word')} that the gold keeps"
            passages={all_drop.excerpts}
          />
        {/snippet}
      </Browser>
    {/if}
  {/snippet}
</Answered>
