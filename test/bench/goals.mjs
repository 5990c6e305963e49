// The time that each job aims at, as a multiple of its baseline's. A goal may be missed, and is never
// moved to fit a result.

/** On the seeded log, whose records are short and repeat no value. */
export const SEEDED_LOG = {
  fields: 1,
  chunks: 1.15,
  headers: 1,
  json: 2.5,
  blankLines: 1,
  errors: 2,
  print: 3,
  report: 4,
};

/** On a real log, where fewer records are errors. */
export const REAL_LOG = { ...SEEDED_LOG, errors: 1.5 };

export const GOALS = {
  podsFromYaml: 0.8,
  podsFromJson: 2.5,
  summaries: 0.2,
  checkManifests: 2.8,
  merge: 1.5,
  validate: 3,
  upgrade: 3,
  bundle: 4,
};
