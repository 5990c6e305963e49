/** The relative links of a Markdown page, outside its code. */
export function linksOf(markdown) {
  const prose = markdown.replace(/^```[^]*?^```/gm, '').replace(/`[^`\n]*`/g, 'code');
  return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(
    ([link, path, anchor]) => ({ link, path, anchor }),
  );
}
