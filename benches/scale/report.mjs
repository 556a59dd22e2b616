// Prints timings as they come.

/** @param {string} what @param {number[]} seconds */
export function report(what, ...seconds) {
  console.log(what.padEnd(56) + seconds.map((one) => `${one.toFixed(2)} s`.padStart(10)).join(""));
}

/** The seconds that `work` takes. @param {() => unknown} work */
export function timed(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}
