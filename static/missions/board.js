import "./attachments.js";
import "./drafts.js";
import "./drawer.js";
import "./tick.js";
