import { openSync, readSync } from 'node:fs'

const CHUNK_BYTES = 1 << 20

/** The lines that `serve` has logged, but for its decisions. Each call reads only what is new. */
export function followLog(file: string): () => readonly { msg: string; time: number; ms: number }[] {
  const [descriptor, buffer, entries] = [openSync(file, 'r'), Buffer.alloc(CHUNK_BYTES), []]
  let unfinished = ''
  return () => {
    for (let length; (length = readSync(descriptor, buffer)) > 0;) {
      const lines = (unfinished + buffer.toString('latin1', 0, length)).split('\n')
      unfinished = lines.pop()
      entries.push(...lines.filter(line => !line.endsWith('"msg":"decision"}')).map(line => JSON.parse(line)))
    }
    return entries
  }
}
