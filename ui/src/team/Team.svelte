<script lang="ts">
  import { untrack } from "svelte";
  import Tabs from "../controls/Tabs.svelte";
  import { shell } from "../shell/shell.svelte";
  import type { Overview } from "../types/Overview";
  import Agreement from "./Agreement.svelte";
  import AssignDialog from "./AssignDialog.svelte";
  import ConflictsDialog from "./ConflictsDialog.svelte";
  import Disputes from "./Disputes.svelte";
  import Progress from "./Progress.svelte";
  import SendDialog from "./SendDialog.svelte";
  import MergeDialog from "./MergeDialog.svelte";
  import Guidelines from "./Guidelines.svelte";
  import { tabs, useProject, view } from "./view.svelte";

  const { project }: { project: Overview } = $props();
  untrack(() => useProject(project.path));

  let dialog: "assign" | "send" | "merge" | "conflicts" | undefined = $state();
  const onclose = (): void => (dialog = undefined);
  const onconflicts = (): void => void (dialog = "conflicts");
</script>

<!-- The command line may have changed the project while the window was in the background. -->
<svelte:window onfocus={() => document.querySelector("dialog") || shell.refresh()} />

<div class="screen">
  <h1 class="spoken">Team</h1>
  {#if project.owner}
    <div class="empty">
      <h2>This is {project.owner}'s packet</h2>
      <p class="muted">
        Your work is saved in this one file as you go. Send it back whenever you like, and as often, to be merged.
      </p>
      <code>{project.path}</code>
      <button class="primary" onclick={() => shell.go({ name: "annotate" })}>Go on annotating</button>
    </div>
  {:else}
    <div class="bar wrapping">
      <Tabs label="Team" {tabs} bind:tab={view.tab} />
      <button onclick={() => (dialog = "assign")}>Assign…</button>
      <button onclick={() => (dialog = "send")}>Send out…</button>
      <button onclick={() => (dialog = "merge")}>Merge…</button>
    </div>
    {#if view.tab === "Progress"}
      <Progress {project} onassign={() => (dialog = "assign")} {onconflicts} />
    {:else if view.tab === "To review"}
      <Disputes {project} {onconflicts} />
    {:else if view.tab === "Guidelines"}
      <Guidelines {project} />
    {:else}
      {#key view.tab}<Agreement {project} />{/key}
    {/if}
  {/if}

  {#if dialog === "assign"}
    <AssignDialog {project} {onclose} />
  {:else if dialog === "send"}
    <SendDialog {project} {onclose} />
  {:else if dialog === "merge"}
    <MergeDialog {onconflicts} {onclose} />
  {:else if dialog === "conflicts"}
    <ConflictsDialog {onclose} />
  {/if}
</div>

<style>
  div :global(input[type="number"]) {
    width: 72px;
  }
</style>
