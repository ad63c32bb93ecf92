/** Has the browser save a file. */
export function download(name: string, contents: string | Uint8Array): void {
  const blob = new Blob([contents.slice()], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
