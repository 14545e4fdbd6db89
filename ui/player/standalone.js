/** The player in an exported page, where the scene is in the file and there is no server. */

import { decode } from "./payload.js";
import { Player } from "./player.js";

const text = atob(document.getElementById("scene")?.textContent ?? "");
const player = new Player(document.getElementById("stage") ?? document.body);
player.show(decode(Uint8Array.from(text, (character) => character.charCodeAt(0))));
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.redraw();
