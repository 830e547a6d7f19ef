import "./arguments.js";
import "./cursors.js";
import "./damage.js";
import "./encodings.js";
import "./images.js";
import "./notebooks.js";
import "./paths.js";
import "./pdfs.js";
import "./pngs.js";
import "./properties.js";
import "./repeats.js";
import "./stored_records.js";
import "./text.js";

export { scenarios } from "../support/suite.js";
