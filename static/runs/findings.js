// Marks the words that an open finding quotes, in the files of the review. It changes no element, so updates keep it.
const SINGLE_QUOTES = /['\u2018\u2019]/g;
const DOUBLE_QUOTES = /["\u201c\u201d]/g;
const DASHES = /[-\u2013\u2014\u2212]/g;
// The examiner reads a table's row as "a | b", and a sheet's cell as "B2: 40 (=A2*4)".
const BETWEEN_CELLS = /(?:^| \| )(?:[A-Z]{1,3}\d+: )?| \(=.*?\)(?= \| |$)/;

function patternFor(words) {
  const literal = words.trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const loose = literal.replace(SINGLE_QUOTES, SINGLE_QUOTES.source).replace(DOUBLE_QUOTES, DOUBLE_QUOTES.source);
  return new RegExp(`(?<!\\d)${loose.replace(DASHES, DASHES.source).replace(/\s+/g, "\\s*")}(?!\\d)`, "gi");
}

/** The file's text as it is now, with the node and offset for each place in it. */
function textOf(file) {
  const walker = document.createTreeWalker(file, NodeFilter.SHOW_TEXT);
  const starts = [];
  let text = "";
  let lastBlock;
  while (walker.nextNode()) {
    if (walker.currentNode.parentElement.closest("del, .removed, .gutter, summary, .comment")) continue;
    const block = walker.currentNode.parentElement.closest("td, th, li, p, div");
    if (block !== lastBlock) text += " ";
    lastBlock = block;
    starts.push([text.length, walker.currentNode]);
    text += walker.currentNode.data;
  }
  const placeOf = (index) => {
    const [start, node] = starts.findLast(([at]) => at <= index);
    return [node, index - start];
  };
  return { text, placeOf };
}

function* rangesOf(mark) {
  const file = document.querySelector(`.review-file[data-path="${CSS.escape(mark.dataset.marks)}"]`);
  if (!file) return;
  const cellNames = [...mark.textContent.matchAll(/\b([A-Z]{1,3}\d+): /g)].map(([, name]) => name);
  const cells = cellNames.flatMap((name) => [...file.querySelectorAll(`[data-spot="${name}"]`)]);
  for (const cell of cells) yield new StaticRange({ startContainer: cell, startOffset: 0, endContainer: cell, endOffset: cell.childNodes.length });
  if (cells.length) return;
  const { text, placeOf } = textOf(file);
  for (const words of mark.textContent.split(BETWEEN_CELLS).filter((part) => part.trim())) {
    for (const found of text.matchAll(patternFor(words))) {
      const [startContainer, startOffset] = placeOf(found.index);
      const [endContainer, lastOffset] = placeOf(found.index + found[0].length - 1);
      yield new StaticRange({ startContainer, startOffset, endContainer, endOffset: lastOffset + 1 });
    }
  }
}

function markEvidence() {
  const marks = [...document.querySelectorAll("[data-marks]")];
  CSS.highlights.set("evidence", new Highlight(...marks.flatMap((mark) => [...rangesOf(mark)])));
}

if (CSS.highlights) {
  markEvidence();
  new MutationObserver(markEvidence).observe(document.getElementById("main"), { childList: true, subtree: true });
}
