/** The player in an exported page, where the scene is in the file and there is no server. */

import { decode, fromBase64 } from "./payload.js";
import { Player } from "./player.js";

const bytes = fromBase64(document.getElementById("scene")?.textContent ?? "");
const player = new Player(document.getElementById("stage") ?? document.body);
player.show(decode(bytes));
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.redraw();
