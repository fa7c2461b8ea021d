import "../missions/attachments.js";

// What was on the page when the operator left it counts as seen. A live update while they read it changes nothing.
const YEAR_SECONDS = 365 * 24 * 3600;

document.addEventListener("visibilitychange", () => {
  const shownAt = document.getElementById("today")?.dataset.shownAt;
  if (shownAt && document.hidden) document.cookie = `mission_control_seen=${shownAt}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Strict`;
});
