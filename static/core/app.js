import "./actions.js";
import "./copy.js";
import "./dialogs.js";
import "./folder.js";
import "./folder_picker.js";
import "./forms.js";
import "./live.js";
