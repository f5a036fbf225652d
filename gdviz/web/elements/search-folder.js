// Search from a folder, where a browser refuses a worker made from a file. An iframe stands in.
import { IFrameWorker } from "iframe-worker";
import { given, relay } from "../lib/search/relay.js";

// Material's worker looks for this name.
Object.assign(window, { IFrameWorker });
relay(new IFrameWorker(given.url));
