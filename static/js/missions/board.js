import "./drawer.js";
import "./tick.js";
