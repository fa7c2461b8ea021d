import "./actions.js";
import "./copy.js";
import "./dialogs.js";
import "./forms.js";
import "./live.js";
