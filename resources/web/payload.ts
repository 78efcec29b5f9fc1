// Reads the engine and the level, which the exporter embeds after this script in chunks of Base64.

/** Resolves once the whole page has arrived. Until then it reports the fraction of the chunks that have. */
export async function downloaded(onProgress: (fraction: number) => void): Promise<void> {
  const total = Number(document.body.dataset.chunks);
  const arrived = (): number => document.querySelectorAll("script.engine, script.level").length;
  const observer = new MutationObserver(() => {
    onProgress(arrived() / total);
  });
  observer.observe(document.body, { childList: true });
  await new Promise((resolve) => {
    document.addEventListener("DOMContentLoaded", resolve);
  });
  observer.disconnect();
  // The licences are the last element of the page.
  if (!document.getElementById("licences")) throw new Error("The page did not download completely. Please reload it.");
}

/** Removes the chunks from the page, to free their memory. */
export async function takePayload(name: "engine" | "level"): Promise<Uint8Array> {
  const parts = Array.from(document.querySelectorAll(`script.${name}`), (chunk) => {
    const text = atob(chunk.textContent);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; ++index) bytes[index] = text.charCodeAt(index);
    chunk.remove();
    return bytes;
  });
  const inflated = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}
