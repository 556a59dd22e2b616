import type { Screen } from "./shell.svelte";

export const screens: { name: Screen["name"]; label: string; key: string }[] = [
  { name: "pages", label: "Pages", key: "Mod+1" },
  { name: "annotate", label: "Annotate", key: "Mod+2" },
  { name: "scores", label: "Scores", key: "Mod+3" },
  { name: "team", label: "Team", key: "Mod+4" },
  { name: "collect", label: "Collect", key: "Mod+5" },
];
