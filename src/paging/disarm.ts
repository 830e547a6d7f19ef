/** The `<` of a tag that hosts and this tool use for their own words, or of one that is already disarmed. */
export const OUR_TAG: RegExp = /<(?=\\{0,64}\/?system-reminder)/gi;

/** Puts a backslash after the `<`, so that a file cannot speak as the tool. */
export function disarmTags(text: string): string {
  // The name alone is several times quicker to look for.
  return /system-reminder/i.test(text) ? text.replace(OUR_TAG, "<\\") : text;
}
