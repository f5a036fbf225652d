/** What each script of web/parts registers. Any other part is a gzipped file, in base 64. */
export interface Parts {
  editor: typeof import("../parts/editor.js");
  python: typeof import("../parts/python.js");
}

/** An editable program. `modules` gives the parts that each module needs; "" is Python itself. */
export interface Program {
  source: string;
  noInput: string;
  modules: Record<string, string[]>;
}

/** News of a running program. gdviz/widgets/standalone.py writes most of it. */
export interface Report {
  progress?: number;
  running?: true;
  output?: string;
  end?: "finished" | "failed" | "flooded" | "crashed" | "missing" | "stopped";
  line?: number;
  traceback?: string;
}

/** What the worker is asked to do. */
export type Request =
  | { boot: { glue: string; wasm: string; stdlib: string } }
  | { install: string }
  | { target: string; text: string };

/** A "PythonError" has a traceback, and Python goes on. After a "PythonCrash" it is gone. */
export type Reply =
  { text: string } | { error: "PythonError" | "PythonCrash"; message: string; traceback?: string };

declare global {
  var gdParts: Record<string, unknown> | undefined;
  // code/build.mjs defines these.
  const EDITOR_CSS: string;
  const WORKER_JS: string;
  const STANDALONE_PY: string;
}
