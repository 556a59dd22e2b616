<!-- A form that starts a job, and then tells how it went. It asks before the job replaces anything. -->
<script lang="ts" generics="Result">
  import type { Snippet } from "svelte";
  import { failure } from "../shell/failure";
  import { watched } from "../shell/jobs.svelte";
  import { shell } from "../shell/shell.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    action: string;
    danger?: boolean;
    disabled?: boolean;
    /** Names what the job writes. Leave to replace it holds only while this stays the same. */
    target?: string;
    /** What to say when that is there already. */
    ifTaken?: string;
    work: (job: number, force: boolean) => Promise<Result>;
    onclose: () => void;
    children: Snippet;
    outcome: Snippet<[Result]>;
  }
  const {
    action,
    danger,
    target,
    ifTaken = "That exists already. Choose another name, or replace it.",
    work,
    children,
    outcome,
    ...rest
  }: Props = $props();

  let dialog: Dialog;
  let taken: string | undefined = $state();
  let ended: { result: Result } | undefined = $state.raw();
  const replacing = $derived(taken !== undefined && taken === target);

  export const send = (): Promise<void> => dialog.send();

  async function submit(): Promise<false> {
    const asked = target;
    try {
      ended = { result: await watched((job) => work(job, replacing)) };
    } catch (thrown) {
      if (failure(thrown).code !== "exists" || replacing || asked === undefined) throw thrown;
      taken = asked;
    } finally {
      // A job that failed may have changed the project too.
      await shell.refresh();
    }
    return false;
  }
</script>

<Dialog
  bind:this={dialog}
  action={ended ? undefined : replacing ? "Replace" : action}
  danger={danger || replacing}
  warning={replacing && !ended ? ifTaken : undefined}
  {submit}
  {...rest}
>
  {#if ended}{@render outcome(ended.result)}{:else}{@render children()}{/if}
</Dialog>
