import "./composer.js";
import "./follow.js";
import { on } from "../core/dom.js";

on("click", "#conversations a:not(#more)", (link) => link.closest("[popover]").togglePopover(false));
