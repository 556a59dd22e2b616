// Scores and runs as the screen writes them.
import type { Run } from "../types/Run";
import type { ScoreUnit } from "../types/ScoreUnit";

export const shown = (unit: ScoreUnit, score: number | null | undefined): string =>
  typeof score === "number" ? (unit === "share" ? 100 * score : score).toFixed(2) : "–";

export const signed = (unit: ScoreUnit, difference: number | null): string =>
  difference ? (difference < 0 ? "−" : "+") + shown(unit, Math.abs(difference)) : shown(unit, difference);

export const versioned = (run: Run): string => `${run.name}@${run.version}`;

export const speed = ({ seconds_per_page: seconds }: Run): string =>
  seconds === null ? "–" : (1000 * seconds).toFixed(1);
