// Counts a live run's time on from the figure that the page came with.
const TICK_MS = 1000;
let base;
let ticks = 0;

// Ticks are counted and no clock is read, so that time asleep is left out, as it is on the server.
setInterval(() => {
  const time = document.querySelector("[data-counts-from]");
  if (!time || document.documentElement.dataset.connection !== "live") return;
  if (base !== time.dataset.countsFrom) [base, ticks] = [time.dataset.countsFrom, 0];
  const seconds = Number(base) + ++ticks;
  time.textContent = seconds < 60 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}, TICK_MS);
