/** Our messages set the user's words in backticks, which a page can show as code. */
export function spansOf(message: string): object[] {
  return message.split(/`([^`]+)`/).map((text, index) => ({ text, code: index % 2 === 1 }));
}
