/** Rejects with a reason that can follow the file's name in a message. */
export async function download(url: string): Promise<Blob> {
  const response = await fetch(url).catch(() => {
    throw new Error('it cannot be fetched');
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.blob();
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
