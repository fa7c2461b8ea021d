// Lays what was typed in the editor over a newer version of the plan. A plan here is {frame, goals, version, base}:
// `frame` holds the fields by name, each goal is {key, fields}, and the last two are the form's hidden fields.

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const keysOf = (goals) => goals.map(({ key }) => key);
const find = (goals, key) => goals.find((goal) => goal.key === key);

export const isEdited = (before, mine) => !same([before.frame, before.goals], [mine.frame, mine.goals]);

/** Whatever `mine` left as it was in `before` follows `theirs`. */
export function merged(before, mine, theirs) {
  if (!isEdited(before, mine)) return theirs;
  const goals = mergedGoals(before.goals, mine.goals, theirs.goals);
  // The old version stays, so that saving first shows what it would overwrite. The server merges from `base`, which
  // follows, since the newer changes are in the form now.
  return { frame: mergedFields(before.frame, mine.frame, theirs.frame), goals, version: mine.version, base: theirs.base };
}

function mergedFields(before, mine, theirs) {
  return Object.fromEntries(Object.entries(theirs).map(([name, value]) => [name, mine[name] === before[name] ? value : mine[name]]));
}

function mergedGoals(before, mine, theirs) {
  const kept = mine.flatMap(({ key, fields }) => {
    const [old, fresh] = [find(before, key), find(theirs, key)];
    if (!old) return { key, fields };
    if (fresh) return { key, fields: mergedFields(old.fields, fields, fresh.fields) };
    // It was removed elsewhere. With something typed in it, it stays as a new goal.
    return same(old.fields, fields) ? [] : { key, fields };
  });
  const offered = theirs.flatMap((goal) => find(kept, goal.key) ?? (find(before, goal.key) ? [] : goal));
  const shared = (goals, others) => keysOf(goals).filter((key) => find(others, key));
  return same(shared(mine, before), shared(before, mine)) ? woven(offered, kept) : woven(kept, offered);
}

/** `goals` in their order, with each further one of `others` after the goal that it follows there. */
function woven(goals, others) {
  const all = [...goals];
  others.forEach((goal, index) => all.includes(goal) || all.splice(all.indexOf(others[index - 1]) + 1, 0, goal));
  return all;
}
