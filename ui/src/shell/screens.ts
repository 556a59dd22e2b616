import { type Screen, shell } from "./shell.svelte";

export const screens: { name: Screen["name"]; label: string; key: string }[] = [
  { name: "pages", label: "Pages", key: "Mod+1" },
  { name: "annotate", label: "Annotate", key: "Mod+2" },
  { name: "scores", label: "Scores", key: "Mod+3" },
  { name: "team", label: "Team", key: "Mod+4" },
  { name: "collect", label: "Collect", key: "Mod+5" },
];

/** The tutorial has one screen. Only annotations come back from a packet, so it has no use for runs or new pages. */
export const isOffered = (name: Screen["name"]): boolean =>
  !shell.inTutorial && !(shell.project?.owner && ["scores", "collect"].includes(name));
