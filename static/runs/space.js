import { loadOpenFolds } from "../chat/folds.js";

loadOpenFolds();
