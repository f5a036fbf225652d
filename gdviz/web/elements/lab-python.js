// The "python" engine: the lab's own source, in Pyodide. gdviz/labs/guest.py is the other end.
import { dataPart, part } from "../code/part.js";
import { all } from "../lib/dom.js";
import { extras } from "../lib/lab/extras.js";
import { missingIn, newsOf } from "../lib/lab/news.js";

/** About what starting again takes. Work that has run this long may well be endless. */
const PATIENCE = 2500;
const GUEST = "gdviz.labs.guest";

extras.python = (lab, data, reply) => {
  const { words, tell } = newsOf(lab);
  let ended = false;
  /** @param {number} progress */
  const onProgress = (progress) => reply({ progress });

  async function load() {
    const service = await part("python");
    const [packed, python] = await Promise.all([
      dataPart(data.lab).catch(() => undefined),
      service.start(data.parts, onProgress),
    ]);
    try {
      if (ended || !packed) throw Error();
      await python.call(`${GUEST}:load`, packed);
    } catch (error) {
      python.end();
      throw error;
    }
    return python;
  }

  /** @param {import("../lib/lab/engine.js").Reply} outcome */
  function loaded(outcome) {
    if (!ended) tell("");
    reply(outcome);
  }

  lab.ariaBusy = "true";
  tell(words.loading);
  const started = load();
  started.then(
    () => loaded({}),
    ({ reason }) => loaded({ error: words[reason] ?? missingIn(lab), ended: true }),
  );

  return {
    patience: PATIENCE,
    loading: true,
    ask: (request) =>
      started
        .then((python) => python.call(`${GUEST}:answer`, JSON.stringify(request), onProgress))
        .then(
          (text) => reply(JSON.parse(text)),
          ({ message }) => reply({ fault: message, ended: true }),
        ),
    end() {
      ended = true;
      started.then(
        (python) => python.end(),
        () => {},
      );
    },
  };
};

// An export without Python still has the opening state, and any player in it.
for (const lab of all(document, "gd-lab[data-static]")) {
  const { words, tell } = newsOf(lab);
  tell(words.static);
  const live = ":is(.gd-controls, .gd-presets) :is(input, select, textarea, button)";
  for (const field of all(lab, `${live}, [data-action=csv], [data-action=share]`)) {
    field.toggleAttribute("disabled", true);
  }
}
