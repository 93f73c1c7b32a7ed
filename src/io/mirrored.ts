// A cache keeps its content twice, and believes it only while the copies agree. Comparing them is quicker than a checksum.

export function mirrored(content: Buffer): Buffer {
  return Buffer.concat([content, content]);
}

/** The content that `mirrored` was given, or undefined if either copy is damaged or cut short. */
export function verifiedContent(bytes: Buffer): Buffer | undefined {
  const content = bytes.subarray(0, bytes.length >> 1);
  return content.equals(bytes.subarray(content.length)) ? content : undefined;
}
