// The large files of the site. `site/build` writes this module anew, with their paths and their sizes when packed.

/** @type {Record<"answers" | "python" | "library" | "packages" | "gridwright" | "printer", {path: string, bytes: number}>} */
export const PARTS = JSON.parse("{}");
