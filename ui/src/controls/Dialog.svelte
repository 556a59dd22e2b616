<!-- A modal form. It stays open, with the cause, if its action fails or returns false. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { failure } from "../shell/failure";
  import Jobs from "../shell/Jobs.svelte";

  interface Props {
    title: string;
    /** The main button's label. Without one the dialog only informs. */
    action?: string;
    /** The other button's label. */
    dismiss?: string;
    danger?: boolean;
    /** Whether the main button is off. */
    disabled?: boolean;
    wide?: boolean;
    /** Stands by the buttons, where it is in sight however long the form is. */
    warning?: string;
    submit?: () => Promise<boolean | void> | void;
    onclose: () => void;
    children: Snippet;
  }
  const {
    title,
    action,
    dismiss = action ? "Cancel" : "Close",
    danger,
    disabled,
    wide,
    warning,
    submit,
    onclose,
    children,
  }: Props = $props();

  const id = $props.id();
  let dialog: HTMLDialogElement;
  let closer: HTMLButtonElement;
  let busy = $state(false);
  let problem = $state("");

  // A form that gives way to its outcome takes the focused control with it.
  $effect(() => {
    if (!busy && !action && !dialog.contains(document.activeElement)) closer.focus();
  });

  export async function send(): Promise<void> {
    if (busy || disabled) return;
    [busy, problem] = [true, ""];
    try {
      if ((await submit?.()) !== false) close();
    } catch (thrown) {
      problem = failure(thrown).message;
    }
    busy = false;
  }

  export function close(): void {
    // WebKitGTK leaves an input's suggestions on the screen if it goes while it has the focus.
    dialog.querySelector<HTMLElement>(":focus")?.blur();
    dialog.close();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!dialog.open || !(event.target === document.body || dialog.contains(event.target as Node))) return;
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

<!-- Keys go to the body once the focused control has left the form. -->
<svelte:window {onkeydown} />

<dialog
  bind:this={dialog}
  class={{ wide }}
  aria-labelledby={id}
  {@attach (element) => element.showModal()}
  {onclose}
  oncancel={(event) => busy && event.preventDefault()}
>
  <form {onsubmit}>
    <h2 {id}>{title}</h2>
    <div class="stack" ontogglecapture={({ target }) => (target as Element).scrollIntoView({ block: "nearest" })}>
      {@render children()}
    </div>
    {#if problem || warning}<p class="problem" role="alert">{problem || warning}</p>{/if}
    <footer class="row">
      {#if busy}<Jobs />{/if}
      <span class="grow"></span>
      <button type="button" bind:this={closer} disabled={busy} onclick={close}>{dismiss}</button>
      {#if action}<button class={danger ? "danger" : "primary"} {disabled} aria-disabled={busy}>{action}</button>{/if}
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

  h2 {
    overflow-wrap: anywhere;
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

  /* The padding leaves room for focus rings and the scroll bar. */
  .stack {
    margin: -2px calc(-1 * var(--space-5));
    padding: 2px var(--space-5);
    overflow-y: auto;
  }

  [aria-disabled="true"] {
    opacity: 0.5;
  }
</style>
