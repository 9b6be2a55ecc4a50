// Drives `cortado-lab view` and exported files in browsers, on real runs. One process runs them all,
// so that they share a browser. To run one: node --test-name-pattern=WORDS tests/browser/viewer.test.js
import { after } from "node:test";
import { closeBrowser } from "./tab.js";
import "./server_tests.js";
import "./running_tests.js";
import "./reading_tests.js";
import "./showing_tests.js";

after(closeBrowser);
