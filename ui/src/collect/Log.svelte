<script lang="ts">
  import { keyName } from "../keys";
  import { shell } from "../shell/shell.svelte";
  import type { AddressOutcome } from "../types/AddressOutcome";
  import type { CollectLog } from "../types/CollectLog";
  import type { CollectRound } from "../types/CollectRound";
  import { count, number } from "../words";
  import * as api from "./api";
  import type { Collection } from "./collection.svelte";
  import Lines from "./Lines.svelte";
  import Outcome from "./Outcome.svelte";

  const { collection }: { collection: Collection } = $props();
  const LOOK_EVERY_MS = 700;
  const TYPING_PAUSE_MS = 120;

  let rounds: CollectRound[] | undefined = $state.raw();
  let log: CollectLog | undefined = $state.raw();
  let round: number | null = $state(null);
  let outcome: AddressOutcome | null = $state(null);
  let search = $state("");
  let input: HTMLInputElement | undefined = $state();

  const isCollecting = $derived(collection.working === "collecting");
  const unfinished = $derived(rounds?.find(({ is_finished }) => !is_finished));
  const counts = $derived(
    Object.entries({ ...(outcome ? { [outcome]: 0 } : {}), ...log?.counts }) as [AddressOutcome, number][],
  );
  const total = $derived(counts.reduce((sum, [one, lines]) => sum + (one === (outcome ?? one) ? lines : 0), 0));

  $effect(() => {
    void shell.project;
    const [query, goesOn] = [{ round, outcome, search, most: api.MOST_LINES }, isCollecting];
    let stale = false;
    const look = async (): Promise<void> => {
      const found = await shell.attempt(() => Promise.all([api.rounds(), api.log({ query })]));
      if (stale || !found) return;
      [rounds, log] = found;
      if (goesOn) timer = setTimeout(look, LOOK_EVERY_MS);
    };
    let timer = setTimeout(look, search ? TYPING_PAUSE_MS : 0);
    return () => {
      stale = true;
      clearTimeout(timer);
    };
  });

  const pages = ({ counts }: CollectRound): string => count(counts.kept ?? 0, "page");
</script>

<svelte:window onkeydown={(event) => keyName(event) === "Mod+f" && input?.focus()} />

{#if rounds?.[0]}
  {const latest = $derived(rounds[0])}
  <div class="bar">
    <p class="grow clip" role="status">
      <strong>{isCollecting ? "Collecting…" : `Round ${latest.round} collected ${pages(latest)}.`}</strong>
    </p>
    <select bind:value={round} aria-label="Round">
      <option value={null}>All rounds</option>
      {#each rounds as one (one.round)}
        <option value={one.round}>{one.round}: {one.title}, {pages(one)}</option>
      {/each}
    </select>
    <input type="search" bind:this={input} bind:value={search} aria-label="Search the log" placeholder="Search" />
  </div>
  {#if unfinished && !collection.working}
    <div class="bar unfinished">
      <p class="grow">Round {unfinished.round} is unfinished: {unfinished.title}</p>
      <button onclick={() => collection.collect(null)}>Resume</button>
    </div>
  {/if}
  {#if counts.length > 0}
    <div class="bar outcomes" role="group" aria-label="Outcomes">
      {#each counts as [one, lines] (one)}
        <button class="quiet" aria-pressed={outcome === one} onclick={() => (outcome = outcome === one ? null : one)}>
          <Outcome outcome={one} /><small>{number(lines)}</small>
        </button>
      {/each}
    </div>
  {/if}
  {#if log?.lines.length}
    <Lines lines={log.lines} {total} />
  {:else if !isCollecting}
    <div class="empty">
      <h2>No address matches</h2>
      <button onclick={() => ([round, outcome, search] = [null, null, ""])}>Clear the search and filters</button>
    </div>
  {/if}
{:else if rounds}
  <div class="empty">
    <h2>Nothing collected yet</h2>
    <p class="muted">
      Choose a source and collect. Every address will be listed here with what became of it. A dry run shows the queries
      and addresses first.
    </p>
  </div>
{/if}

<style>
  select,
  input {
    width: clamp(120px, 22%, 220px);
    text-overflow: ellipsis;
  }

  input {
    appearance: none;
  }

  .outcomes,
  .unfinished {
    padding-block: var(--space-1);
  }

  .outcomes {
    flex-wrap: wrap;
    gap: 0 var(--space-1);
  }

  .unfinished {
    background: var(--gold-wash);
    overflow-wrap: anywhere;
  }
</style>
