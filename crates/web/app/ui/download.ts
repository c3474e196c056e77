/** How long a browser gets to start reading the file. */
const KEEP_MS = 60_000;

/** Saves a file. With `text/plain`, phones would add .txt to its name. */
export function download(name: string, content: BlobPart, type = 'application/octet-stream'): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
