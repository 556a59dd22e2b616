<!-- The project's own guidelines, and the gold pages that annotators practise on. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { search } from "../api";
  import VirtualList from "../controls/VirtualList.svelte";
  import { Answer } from "../controls/answer.svelte";
  import Answered from "../controls/Answered.svelte";
  import { Sight } from "../controls/sight.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { Overview } from "../types/Overview";
  import { count, number } from "../words";
  import * as api from "./api";

  const { project }: { project: Overview } = $props();
  const columns = [
    { label: "Practice", width: "56px" },
    { label: "Page", width: "2fr" },
    { label: "Title", width: "5fr" },
    { label: "Words", width: "60px", number: true },
  ];

  let text = $state(untrack(() => project.guidelines));
  let saved = $state(untrack(() => text));
  let words = $state("");
  let cursor = $state(0);
  const sight = new Sight();

  const practice = new Answer(async () => new Set(await api.practicePages()));
  const gold = new Answer(async () => {
    const selection = [{ field: "status", value: "gold" }];
    const found = await search({ query: { selection, search: words, order: "import", descending: false } });
    const first = new Set(await api.practicePages());
    return [...found.filter((id) => first.has(id)), ...found.filter((id) => !first.has(id))];
  });

  async function save(): Promise<boolean> {
    const written = text;
    if (written !== saved)
      await shell.attempt(() =>
        api
          .setGuidelines({ text: written })
          .then(() => (saved = written))
          .then(() => shell.refresh()),
      );
    return written === saved;
  }

  onMount(() => {
    shell.canLeave = save;
    return () => {
      if (shell.canLeave === save) shell.canLeave = undefined;
      void save();
    };
  });

  async function toggle(index: number): Promise<void> {
    const id = gold.value?.[index];
    if (id !== undefined) await shell.attempt(() => api.setPractice({ ids: [id], practice: !practice.value?.has(id) }));
    practice.retry();
  }

  function onkey(event: KeyboardEvent): boolean {
    if (event.key === " ") void toggle(cursor);
    return event.key === " ";
  }
</script>

<div class="halves grow">
  <section class="stack guidelines" aria-labelledby="guidelines">
    <h2 id="guidelines">The project's guidelines</h2>
    <p class="muted">Your own rules, on top of CLEANEVAL's. Annotators find them under Help, and in their packets.</p>
    <textarea
      class="grow"
      aria-label="Guidelines"
      placeholder="Captions of pictures stay, as paragraphs."
      dir="auto"
      bind:value={text}
      onchange={save}></textarea>
    <div class="row">
      <small class="grow" role="status">{text === saved ? "Saved" : "Not saved yet"}</small>
      <button onclick={save}>Save</button>
    </div>
  </section>
  <section class="screen" aria-labelledby="practice">
    <div class="stack lead">
      <h2 id="practice">Practice pages</h2>
      <p class="muted">
        Annotators do these first, and see their score and how they differ from the gold. Practice counts for nothing
        else.
      </p>
      <div class="row">
        <input
          type="search"
          class="grow"
          aria-label="Search the gold pages"
          placeholder="Search the gold pages"
          bind:value={words}
        />
        <span role="status">{count(practice.value?.size ?? 0, "page")} chosen</span>
      </div>
    </div>
    <Answered answer={gold}>
      {#snippet children(ids)}
        {#if ids.length === 0}
          <p class="empty muted">
            {words ? "No gold page matches." : "No page has gold yet. Annotate a few yourself first."}
          </p>
        {:else}
          <VirtualList
            label="Gold pages"
            items={ids}
            {columns}
            onopen={toggle}
            {onkey}
            onsight={sight.look}
            isSelected={(id) => practice.value?.has(id) ?? false}
            bind:cursor
          >
            {#snippet row(id)}
              {const page = $derived(sight.get(id))}
              <span role="gridcell">
                <input type="checkbox" tabindex="-1" aria-label="Practise on {id}" checked={practice.value?.has(id)} />
              </span>
              <span role="gridcell" class="clip">{id}</span>
              <span role="gridcell" class="clip" dir="auto">{page?.title}</span>
              <span role="gridcell" class="number muted">{page && number(page.length)}</span>
            {/snippet}
          </VirtualList>
        {/if}
      {/snippet}
    </Answered>
  </section>
</div>

<style>
  .halves {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 2fr) minmax(0, 3fr);
    background: var(--paper);
  }

  .guidelines,
  .lead {
    padding: var(--space-4);
  }

  .guidelines {
    border-inline-end: 1px solid var(--line);
  }

  textarea {
    resize: none;
  }
</style>
