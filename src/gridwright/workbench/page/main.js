// The workbench as `gridwright serve` gives it.

import { run } from "./app.js";
import { answerWith } from "./ask.js";
import { Disk } from "./disk.js";
import { askServer } from "./server.js";
import { Work } from "./work.js";

answerWith(askServer);
await run(new Disk(new Work()));
