/** "Name: value" on each line. An error never quotes a line, which may be a secret. */
export function headersIn(text: string): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const [, name, value] = /^\s*([^\s:]+)\s*:(.*\S.*)$/.exec(line) ?? [];
    if (!name || !value) throw new Error(`Line ${index + 1} of the headers must read “Name: value”.`);
    if (headers.has(name.toLowerCase())) throw new Error(`Line ${index + 1} of the headers repeats a name.`);
    headers.set(name.toLowerCase(), value.trim());
  }
  return Object.fromEntries(headers);
}
