/** The part of a web `ReadableStream` that is needed; not every browser makes one iterable. */
export interface ChunkStream {
  /** Locks the stream, as `ReadableStream.getReader` does. */
  getReader(): {
    /** Gives the next chunk, or says that there is none. */
    read(): Promise<{ done: boolean; value?: string | Uint8Array | undefined }>;
    /** Tells the source that no more is wanted. */
    cancel(): Promise<void>;
    /** Unlocks the stream. */
    releaseLock(): void;
  };
}

/** An input in chunks of text or bytes: a Node stream, a web stream, or any iterable. */
export type ChunkSource =
  AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array> | ChunkStream;

/** Makes any source fit `for await`. Leaving the loop closes the source. */
export function chunksOf(
  source: ChunkSource | Uint8Array,
): AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array> {
  // A string and a byte array are iterable too, but only by the character or the byte.
  if (typeof source === 'string' || ArrayBuffer.isView(source)) return [source];
  return 'getReader' in source ? readChunks(source) : source;
}

async function* readChunks(stream: ChunkStream): AsyncGenerator<string | Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value ?? '';
  } finally {
    // Cancelling a stream that has failed rejects with the error that is already on its way.
    await reader.cancel().catch(() => undefined);
    reader.releaseLock();
  }
}
