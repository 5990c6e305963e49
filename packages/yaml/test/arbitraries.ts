import fc from 'fast-check';

const LOOKALIKES = ['yes', 'on', 'N', '~', 'null', '0644', '1e3', '0x1F', '1_0', '.inf', '12:30'];
const SYNTAX = ['2024-01-15', '<<', '---', '...', '- ', ': ', ' #', '? ', '|', '>', '&', '*', '!'];
const OTHERS = [...`ab1 \n\n\t\r'"\\{}[],%é😀\0\x7f\x85\xa0\u2028\ufeff\uffff`, 'items'];

/** Strings that YAML could take for something else, short and long. */
export const trickyString = fc.oneof(
  fc.constantFrom(...LOOKALIKES),
  fc.string({ unit: fc.constantFrom(...LOOKALIKES, ...SYNTAX, ...OTHERS), maxLength: 4 }),
  fc.string({ unit: fc.constantFrom('word', ' ', ' ', "'", '-', '#', ':'), size: 'medium' }),
  fc.string({
    unit: fc.constantFrom('a longer line', ' ', '  ', '\t'),
    maxLength: 30,
    size: 'max',
  }),
  fc.string({ unit: fc.constantFrom('line', '\n', '\n', ' x', '#', '---'), maxLength: 8 }),
);

const numbers = fc.oneof(
  fc.maxSafeInteger(),
  fc.double({ min: -1e15, max: 1e15, noNaN: true }).map((number) => number + 0),
);

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(trickyString, trickyString, numbers, fc.boolean(), fc.constant(null)),
    fc.array(tie('tree'), { maxLength: 3 }),
    fc.dictionary(trickyString, tie('tree'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

/** Objects of a kind that nothing knows, with any JSON in them. */
export const anyObject = fc
  .record({ spec: tree, text: trickyString }, { noNullPrototype: true })
  .map((body) => ({ apiVersion: 'example.com/v1', kind: 'Thing', ...body }));
