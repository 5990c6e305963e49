import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** What each library may import besides its own files. */
const ALLOWED_IMPORTS = {
  core: [],
  klog: ['@kubeparse/core', 'fast-check'],
  yaml: ['@kubeparse/core'],
  kubelet: ['@kubeparse/core', '@kubeparse/klog', '@kubeparse/yaml'],
  pod: ['@kubeparse/core', '@kubeparse/yaml', '@standard-schema/spec', 'fast-check'],
  report: ['@kubeparse/core', '@kubeparse/klog', '@kubeparse/kubelet'],
  bundle: [
    '@kubeparse/core',
    '@kubeparse/klog',
    '@kubeparse/yaml',
    '@kubeparse/pod',
    '@kubeparse/report',
  ],
  manifests: ['@kubeparse/core', '@kubeparse/yaml', '@kubeparse/pod'],
};

const IMPURE = 'Libraries are pure: take the time, files and settings as arguments.';
const IMPURE_GLOBALS = [
  ...['process', 'Buffer', 'require', 'global', 'globalThis', 'self', 'console', 'fetch'],
  ...['performance', 'setTimeout', 'setInterval', 'Intl', 'navigator', 'crypto'],
];
const IMPURE_SYNTAX = [
  'MemberExpression[object.name="Date"][property.name=/^(now|parse)$/]',
  'NewExpression[callee.name="Date"][arguments.length!=1]',
  'CallExpression[callee.name="Date"]',
  'MemberExpression[object.name="Math"][property.name="random"]',
  'MemberExpression[property.name=/^(toLocale|localeCompare$|getTimezoneOffset$)/]',
  'MemberExpression[property.name=/^get(FullYear|Month|Date|Day|Hours|Minutes)$/]',
  'ImportExpression',
];
const INTO_A_SIBLING = {
  regex: '^(\\.\\./)+(core|klog|yaml|kubelet|pod|report|manifests|bundle|cli)/src/',
  message: 'Import another package by its name.',
};

const libraryRules = Object.entries(ALLOWED_IMPORTS).map(([name, allowed]) => ({
  files: [`packages/${name}/src/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          INTO_A_SIBLING,
          {
            regex: `^(?!(${['\\.\\.?', ...allowed].join('|')})(/|$))`,
            message: `${name} may import only: ${['its own files', ...allowed].join(', ')}.`,
          },
        ],
      },
    ],
    'no-restricted-globals': [
      'error',
      ...IMPURE_GLOBALS.map((name) => ({ name, message: IMPURE })),
    ],
    'no-restricted-syntax': [
      'error',
      ...IMPURE_SYNTAX.map((selector) => ({ selector, message: IMPURE })),
    ],
  },
}));

export default defineConfig(
  globalIgnores(['**/dist/', 'coverage/', 'release/', '.cache/', 'docs/api/']),
  { linterOptions: { reportUnusedDisableDirectives: 'error' } },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    rules: {
      eqeqeq: 'error',
      // The type checker covers the source; scripts and tests use Node's globals.
      'no-undef': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/*.ts', 'packages/*/src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  libraryRules,
  {
    files: ['packages/cli/src/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            INTO_A_SIBLING,
            { regex: '^@kubeparse/.*/internal$', message: 'The CLI uses the public API only.' },
          ],
        },
      ],
    },
  },
);
