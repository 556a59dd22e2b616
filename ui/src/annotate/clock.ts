// Measures time at work: the time between signs of life, unless they are far apart.

const IDLE_MS = 60_000;

export class Clock {
  private last = performance.now();
  private active = 0;

  tick(): void {
    const now = performance.now();
    if (now - this.last < IDLE_MS) this.active += now - this.last;
    this.last = now;
  }

  /** The active time since this was last called. */
  take(): number {
    this.tick();
    const active = Math.round(this.active);
    this.active = 0;
    return active;
  }
}
