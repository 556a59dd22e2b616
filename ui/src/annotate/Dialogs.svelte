<script lang="ts">
  import * as api from "../api";
  import Dialog from "../controls/Dialog.svelte";
  import { shell } from "../shell/shell.svelte";
  import { startTutorial } from "../tutorial/start";
  import type { OpenPage } from "../types/OpenPage";
  import DetailsDialog from "./DetailsDialog.svelte";
  import Help from "./Help.svelte";
  import NoteDialog from "./NoteDialog.svelte";
  import Palette from "./Palette.svelte";
  import RejectDialog from "./RejectDialog.svelte";
  import type { Workbench } from "./workbench.svelte";

  const { bench, page }: { bench: Workbench; page: OpenPage } = $props();
  /** Runs once the dialog has closed and the text has the focus again. */
  let next: (() => unknown) | undefined;
  const then = (step: () => unknown): void => void (next = step);

  function onclose(): void {
    bench.dialog = undefined;
    bench.pane.view.focus();
    if (next) void bench.enqueue(next);
    next = undefined;
  }

  async function withdraw(): Promise<void> {
    await bench.saver.discard();
    await api.withdraw({ id: page.page.id });
    await bench.open(page.page.id);
    bench.say("The correction is withdrawn");
  }

  async function handBack(reason: string): Promise<void> {
    const { id } = page.page;
    await api.handBack({ id, annotator: bench.annotator, reason });
    then(() => bench.leave(`Page ${id} is handed back`).then(() => bench.itinerary?.drop(id)));
  }

  async function sendBack(annotator: string, comment: string): Promise<void> {
    const { id } = page.page;
    await api.sendBack({ id, annotator, comment });
    then(() => bench.leave(`Page ${id} is sent back to ${annotator}`));
  }
</script>

{#if bench.dialog === "palette"}
  <Palette {bench} onchoose={(command) => then(() => command.run(bench))} {onclose} />
{:else if bench.dialog === "help"}
  <Help guidelines={shell.project?.guidelines ?? ""} ontutorial={() => then(() => void startTutorial())} {onclose} />
{:else if bench.dialog === "reject"}
  <RejectDialog onreject={(reason) => then(() => bench.conclude({ do: "reject", reason }))} {onclose} />
{:else if bench.dialog === "comment"}
  <NoteDialog
    title="Comment on this page"
    action="Save"
    hint="It stays with your annotation, and out of the gold."
    initial={bench.provenance?.comment}
    submit={(text) => then(() => bench.act({ do: "comment", text }))}
    {onclose}
  />
{:else if bench.dialog === "handBack"}
  <NoteDialog
    title="Hand this page back"
    action="Hand back"
    hint="Say why, if you like. The page leaves your queue without being rejected."
    submit={handBack}
    {onclose}
  />
{:else if typeof bench.dialog === "object"}
  {const annotator = $derived(bench.dialog.sendBack)}
  <NoteDialog
    title="Send this page back to {annotator}"
    action="Send back"
    hint="Say what to look at. Their annotation is unfinished again, and otherwise as it was."
    submit={(comment) => sendBack(annotator, comment)}
    {onclose}
  />
{:else if bench.dialog === "details"}
  <DetailsDialog {bench} page={page.page} {onclose} />
{:else if bench.dialog === "withdraw"}
  <Dialog title="Withdraw the correction?" action="Withdraw" danger submit={() => then(withdraw)} {onclose}>
    <p>The page's gold becomes what it was before the correction.</p>
  </Dialog>
{:else if bench.dialog === "lose"}
  <Dialog
    title="Finish the correction?"
    action="Finish"
    submit={() => then(() => bench.conclude({ do: "finish" }))}
    {onclose}
  >
    <p>
      The imported gold has these words, which aren't on the page. The corrected gold won't have them. You can withdraw
      it later.
    </p>
    <p class="muted" dir="auto">{page.unplaced.map(({ text }) => text).join(" · ")}</p>
  </Dialog>
{/if}
