import "./attachments.js";
import "./drafts.js";
import "./drawer.js";
import "./measure.js";
import "./tick.js";
