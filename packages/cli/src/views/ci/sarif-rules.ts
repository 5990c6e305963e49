// The descriptions and the help that code scanning shows for a diagnostic's code.

interface Area {
  /** What its diagnostics are about, as the start of a title. */
  subject: string;
  meaning: string;
  advice: string;
  /** The page of `docs/diagnostics` that lists its codes. */
  page: string;
}

const OF_OBJECTS = {
  meaning:
    'An error means that a cluster would refuse the object; a warning, that it may not work.',
  advice: 'Change the field that the message names.',
};
const OF_RUN: Area = {
  subject: 'Check',
  meaning: 'Something was not checked as it was asked for.',
  advice: 'Correct the file or the option that the message names, and run the check again.',
  page: 'cli',
};
const AREAS: Readonly<Partial<Record<string, Area>>> = {
  manifests: { subject: 'Kubernetes object', ...OF_OBJECTS, page: 'manifests' },
  pod: { subject: 'Pod or workload', ...OF_OBJECTS, page: 'pod' },
  security: {
    subject: 'Pod Security',
    meaning: 'A namespace that enforces the chosen Pod Security level would refuse the Pod.',
    advice: 'Change the field that the message names, or choose a lower level.',
    page: 'pod',
  },
  version: { ...OF_RUN, subject: 'Kubernetes version', page: 'core' },
  yaml: {
    subject: 'YAML or JSON',
    meaning: 'The text cannot be read as objects, or may not be read as it was meant.',
    advice: 'Correct the text at the marked place.',
    page: 'yaml',
  },
};

/** For the codes whose last word says too little, by that word: a title, and what to do. */
const DETAILS: Readonly<Partial<Record<string, readonly [title: string, advice: string]>>> = {
  conflict: ['a merge conflict is left in the file', 'Keep one side, and remove the markers.'],
  duplicate: ['a value is given twice', 'Remove or rename one of the two.'],
  forbidden: ['a field cannot be set here', 'Remove the field, or the one that excludes it.'],
  invalid: ['a value is invalid', 'Give the value the form that the message describes.'],
  'not-found': ['a name refers to nothing', 'Correct the name, or add what it refers to.'],
  'not-supported': ['a value is not among the choices', 'Use one that the message lists.'],
  'other-kind': ['the kind is missing or misspelt', 'Correct the `kind`.'],
  required: ['a required field is missing', 'Add the field that the message names.'],
  skipped: ['a file without a header was skipped', 'Add its `apiVersion` and `kind`.'],
  'unknown-field': ['a field is unknown', 'Check its spelling, its indentation and the release.'],
  unrendered: ['some values were not checked', 'Check the rendered or decrypted output too.'],
  'wrong-api-version': ['the API version is not served', 'Use the one that the message names.'],
  'wrong-type': ['a value has the wrong type', 'Check its quotes, dashes and indentation.'],
};

/** A SARIF `reportingDescriptor`, with the three texts that GitHub requires. */
export function ruleOf(code: string): object {
  const [prefix = '', what = ''] = code.split('/');
  const area = AREAS[prefix] ?? OF_RUN;
  const [title, advice] = DETAILS[what] ?? [what.replaceAll('-', ' '), area.advice];
  const heading = `${area.subject}: ${title}`;
  const manual = `The kubeparse package explains ${code} in docs/diagnostics/${area.page}.md.`;
  return {
    id: code,
    shortDescription: { text: heading },
    fullDescription: { text: `${heading}. ${area.meaning}` },
    help: { text: `${advice} ${manual}` },
  };
}
