<!-- A modal form. It stays open, with the cause, if its action fails or returns false. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { failure } from "../shell/failure";
  import Jobs from "../shell/Jobs.svelte";

  interface Props {
    title: string;
    /** The main button's label. Without one the dialog only informs. */
    action?: string;
    danger?: boolean;
    wide?: boolean;
    submit?: () => Promise<boolean | void> | void;
    onclose: () => void;
    children: Snippet;
  }
  const { title, action, danger = false, wide = false, submit, onclose, children }: Props = $props();

  const id = $props.id();
  let dialog: HTMLDialogElement;
  let busy = $state(false);
  let problem = $state("");

  export async function send(): Promise<void> {
    if (busy) return;
    [busy, problem] = [true, ""];
    try {
      if ((await submit?.()) !== false) dialog.close();
    } catch (thrown) {
      problem = failure(thrown).message;
    }
    busy = false;
  }

  export function close(): void {
    dialog.close();
  }

  function onkeydown(event: KeyboardEvent): void {
    // An input with suggestions would keep Escape to itself.
    if (event.key === "Escape" && !busy) return close();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !action) return;
    event.preventDefault();
    dialog.querySelector("form")?.requestSubmit();
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void send();
  }
</script>

<dialog
  bind:this={dialog}
  class={{ wide }}
  aria-labelledby={id}
  {@attach (element) => element.showModal()}
  {onclose}
  {onkeydown}
  oncancel={(event) => busy && event.preventDefault()}
>
  <form {onsubmit}>
    <h2 {id}>{title}</h2>
    <div class="stack">{@render children()}</div>
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    <footer class="row">
      {#if busy}<Jobs />{/if}
      <span class="grow"></span>
      <button type="button" disabled={busy} onclick={close}>{action ? "Cancel" : "Close"}</button>
      {#if action}<button class={danger ? "danger" : "primary"} aria-disabled={busy}>{action}</button>{/if}
    </footer>
  </form>
</dialog>

<style>
  dialog {
    width: 540px;
    max-width: 94vw;
    max-height: none;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--space-3);
    background: var(--paper);
    color: inherit;
    box-shadow: var(--shadow);
  }

  .wide {
    width: 1040px;
  }

  dialog::backdrop {
    background: #0005;
  }

  form {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    max-height: 92vh;
    padding: var(--space-4) var(--space-5);
  }

  /* The padding leaves room for focus rings. */
  .stack {
    margin: -2px;
    padding: 2px;
    overflow-y: auto;
  }

  [aria-disabled="true"] {
    opacity: 0.5;
  }
</style>
