// A draft arrives at the top of the board, which may be out of sight.
import { onRefreshed } from "../core/page.js";
import { say } from "../core/toast.js";

const links = () => [...document.querySelectorAll("[id^=draft-] a")];
const known = new Set(links().map((link) => link.href));

onRefreshed(() => {
  const [arrived] = links().filter((link) => !known.has(link.href));
  for (const link of links()) known.add(link.href);
  if (arrived?.getBoundingClientRect().top < 0) say("A draft has arrived.", { label: "Preview", action: () => arrived.click() });
});
