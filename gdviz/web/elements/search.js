// Search on a web server.
import { given, relay } from "../lib/search/relay.js";

relay(new given.Native(given.url));
