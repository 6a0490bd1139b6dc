// Files in and out. None leaves the machine.

const LARGEST = 64 * 2 ** 20;

export function download(name: string, type: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Unlike `File.text`, a `FileReader` follows a byte-order mark. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST) return reject(new Error(`${file.name} is larger than the limit, 64 MiB.`));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsText(file);
  });
}
