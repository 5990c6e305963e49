// The site that `npm run docs` writes to docs/api/: the manual and the API reference together.
import { readFileSync, readdirSync } from 'node:fs';
import { CommentTag, Converter } from 'typedoc';

const LIBRARIES = ['klog', 'report', 'bundle', 'kubelet', 'manifests', 'pod', 'yaml', 'core'];

/** The README's table is the one list of the manual's pages. Its rows are the site's sections. */
const manual = readFileSync('README.md', 'utf8').split('\n## Manual\n')[1];
const pages = [
  ...[...manual.matchAll(/^\| (.+?) +\|(.*)/gm)].flatMap(([, section, links]) =>
    (links.match(/docs\/[\w-]+\.md/g) ?? []).map((path) => ({ section, path })),
  ),
  ...readdirSync('docs/diagnostics').map((file) => ({
    section: 'Diagnostic codes',
    path: `docs/diagnostics/${file}`,
  })),
];

/** Names each page after its heading and sorts pages and libraries into sections. */
function arrangeSite({ converter }) {
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const [index, page] of project.documents.entries()) {
      page.name = /^# (.*)/.exec(readFileSync(pages[index].path, 'utf8'))[1].replaceAll('`', '');
      page.frontmatter.category = pages[index].section;
    }
    for (const { comment } of project.children) {
      comment.blockTags.push(new CommentTag('@category', [{ kind: 'text', text: 'Libraries' }]));
    }
  });
}

export default {
  name: 'kubeparse',
  plugin: [arrangeSite],
  entryPoints: [
    ...LIBRARIES.map((name) => `packages/${name}/src/index.ts`),
    'packages/{klog,pod}/src/arbitraries.ts',
  ],
  projectDocuments: pages.map(({ path }) => path),
  readme: 'docs/site/front-page.md',
  headings: { readme: false },
  tsconfig: 'tsconfig.json',
  out: 'docs/api',
  disableSources: true,
  includeHierarchySummary: false,
  searchInDocuments: true,
  useFirstParagraphOfCommentAsSummary: true,
  sortEntryPoints: false,
  // Functions name their task in `@category`, so they come before the types.
  defaultCategory: 'Types',
  categoryOrder: [
    'Libraries',
    ...new Set(pages.map(({ section }) => section)),
    '*',
    'Types',
    'Generated types',
  ],
  navigation: { includeCategories: true, includeFolders: false },
  treatWarningsAsErrors: true,
  validation: { notDocumented: true, notExported: true, invalidLink: true },
  requiredToBeDocumented: [
    'Module',
    'Function',
    'Variable',
    'Class',
    'Interface',
    'TypeAlias',
    'Method',
  ],
};
