<!-- Annotators, one on each line, with the languages that they read. -->
<script lang="ts" module>
  import { annotator } from "../api";
  import { items, lines } from "../lists";
  import type { TeamMember } from "../types/TeamMember";

  export const written = (members: TeamMember[]): string =>
    members.map(({ name, languages }) => (languages?.length ? `${name}: ${languages.join(", ")}` : name)).join("\n");

  /** Checks each name, so that a bad one gets its own message. */
  export function parse(text: string): Promise<TeamMember[]> {
    const member = async (line: string): Promise<TeamMember> => {
      const [name = "", ...languages] = line.split(":");
      return { name: await annotator({ name: name.trim() }), languages: items(languages.join()) };
    };
    // A line without a colon may list several names.
    const entries = lines(text).flatMap((line) => (line.includes(":") ? [line] : lines(line.replaceAll(",", "\n"))));
    return Promise.all(entries.map(member));
  }
</script>

<script lang="ts">
  const EXAMPLE = "ann\nbob: en, pl";
  let { label, value = $bindable(), disabled = false }: { label: string; value: string; disabled?: boolean } = $props();
</script>

<label class="field">
  <span>{label}</span>
  <textarea rows="4" bind:value {disabled} required spellcheck="false" placeholder={EXAMPLE}></textarea>
  <small>One on each line. After a colon, the languages that they read, if not all.</small>
</label>
