// Long work, watched until it ends. Work that ends before the first look never shows a bar.
import { SvelteMap } from "svelte/reactivity";
import * as api from "../api";
import type { Progress } from "../types/Progress";

const LOOK_EVERY_MS = 150;

export const running = new SvelteMap<number, Progress>();
let last = 0;

export const newJob = (): number => ++last;

export async function watched<T>(start: (job: number) => Promise<T>): Promise<T> {
  const job = newJob();
  let ended = false;
  const timer = setInterval(async () => {
    const progress = await api.jobProgress({ job });
    if (progress && !ended) running.set(job, progress);
  }, LOOK_EVERY_MS);
  try {
    return await start(job);
  } finally {
    ended = true;
    clearInterval(timer);
    running.delete(job);
  }
}
