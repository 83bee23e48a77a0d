// The play page starts here. Each of these modules adds its screens.

import "./lobby/screens.js";
import { whenWanted } from "./shell.js";

whenWanted(["game", "ahead"], () => import("./table/screen.js"));
whenWanted(["pictures"], () => import("./dress/screen.js"));
whenWanted(["event"], () => import("./events/directing.js"));
whenWanted(["packs", "pack"], () => import("./packs/list.js"));
