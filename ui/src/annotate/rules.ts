// The CLEANEVAL guidelines of Baroni, Sharoff and Kilgarriff (2007), in short.
import type { Marker } from "../types/Marker";

export const markerRules: Record<Marker, string> = {
  p: "A paragraph. A forum post or a comment is one too.",
  h: "A header, or anything about the text: its title, a section's title, its author. Bold type alone doesn't make one.",
  l: "An item of a list, numbered or not.",
};

export const deletionRules: string[] = [
  "Menus, lists of links, the site's template, adverts, spam, and copyright and legal notices.",
  "Forms, with their headings.",
  "Substantial quotations of other posts in a forum, boxed or after “>”.",
  "Links to footnotes, such as raised numbers.",
  "Code that the page doesn't display.",
];

export const otherRules: string[] = [
  "Never add text, even text that you see in the page.",
  "A list of links stays only if each link is a full sentence.",
  "Set no marker where the page shows no new paragraph. Each marker ends the segment before it.",
  "Spaces and line breaks mean nothing.",
  "If the page looks broken, try the Plain view or open the original.",
];
