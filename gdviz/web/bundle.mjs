// esbuild, with the options that all of our bundles share.
import { basename } from "node:path";
import { build } from "esbuild";

const PACKAGE = /.*node_modules\/([^/]+)/;

/** The npm packages that have gone into each bundle, by its file's name.
 * @type {Record<string, string[]>} */
export const packagesIn = {};

/** Classic scripts, because a page opened from a folder cannot load modules.
 * @param {import("esbuild").BuildOptions} options */
export async function bundle(options) {
  const result = await build({
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    charset: "utf8",
    ...options,
    metafile: true,
  });
  for (const [path, { inputs }] of Object.entries(result.metafile.outputs)) {
    const names = Object.keys(inputs).flatMap((input) => PACKAGE.exec(input)?.[1] ?? []);
    const file = basename(path);
    packagesIn[file] = [...new Set([...(packagesIn[file] ?? []), ...names])];
  }
  return result;
}

/** Return a bundle instead of writing it. Its `outfile`, if any, is the file that will hold it.
 * @param {import("esbuild").BuildOptions} options */
export const bundleText = async (options) =>
  (await bundle({ ...options, write: false })).outputFiles?.[0].text ?? "";
