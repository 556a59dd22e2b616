// What this person likes on this machine. None of it belongs to a project.
import { MediaQuery } from "svelte/reactivity";

interface Preferences {
  annotator: string;
  recent: string[];
  theme: "system" | "light" | "dark";
  /** The page pane's share of the width, in percent. */
  divider: number;
  folded: boolean;
}

const KEY = "preferences";
const defaults: Preferences = { annotator: "", recent: [], theme: "system", divider: 52, folded: false };
const systemIsDark = new MediaQuery("prefers-color-scheme: dark");

export const preferences: Preferences = $state({ ...defaults, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") });

export const theme = {
  get dark(): boolean {
    return preferences.theme === "system" ? systemIsDark.current : preferences.theme === "dark";
  },
};

$effect.root(() => {
  $effect(() => localStorage.setItem(KEY, JSON.stringify(preferences)));
  $effect(() => {
    document.documentElement.dataset.theme = theme.dark ? "dark" : "light";
  });
});
