/** A stream that pulls nothing ahead. Not every runtime has `ReadableStream.from`. */
export function streamOf(chunks: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: async () => void await chunks.return(undefined),
    },
    { highWaterMark: 0 },
  );
}
