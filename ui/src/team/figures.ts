// Agreement and times as the screen writes them.
import { shown } from "../scores/figures";

export const figure = (share: number | null): string => shown("share", share);

export const interval = (ends: [number, number] | null): string => ends?.map(figure).join(" to ") ?? "";

export function duration(milliseconds: number | null): string {
  if (milliseconds === null) return "–";
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds} s`;
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
