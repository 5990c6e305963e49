// Values for the workloads' own fields.
import { type Words, words } from './words.js';

const lines = (text: string) => text.split('|');

const POD_COUNTS: Words = [
  [0, 1, 3, '0%', '25%', '100%'],
  [
    -1,
    101,
    '',
    ...words('101% 0 1 -1 +1 00% 007% -5% 2.5% % 5%% a ٣% 99999999999999999999%'),
    '5 %',
  ],
];
const INDEX_COUNTS: Words = [
  [0, 1, 2, 5, 10],
  [11, 10_000, 10_001, 100_000, 100_001, 2 ** 31 - 1],
];
const SECONDS: Words = [
  [0, 5, 30, 900],
  [599, 600, 601, 2 ** 31 - 1],
];
const STATUSES: Words = [words('True False Unknown'), words('true Yes')];
const RETENTION: Words = [words('Retain Delete'), words('retain Keep')];

/** Each of these takes the place of one field of a schedule. */
const CRON_ITEMS = words(
  '0 1 6 7 12 13 23 24 31 32 59 60 ? */5 */0 */90 */-1 */+2 */ /5 1/2 1/2/3 ?/3 *-5 *-a-b 5-* 1-5 5-1 ' +
    '1-1 1-2-3 1- -1 +1 -0 01 1.0 1,2 1,,2, , 1,a L 1W 1#2 H jan DEC Sun sat mon-fri fri-mon 1-mar ' +
    'january sun/2 0x1 ١ 99999999999999999999 */99999999999999999999 */9223372036854775807 TZ',
);
const SCHEDULES: Words = [
  lines('* * * * *|0 3 * * 1-5|*/15 0-6 1,15 jan ?|@daily|@every 1h'),
  [
    ...CRON_ITEMS.flatMap((item) =>
      [0, 1, 2, 3, 4].map((at) => Array(5).fill('*').with(at, item).join(' ')),
    ),
    ...Array(4)
      .fill(
        lines(
          '* * * *|* * * * * *| * * * * * |*\t*\n*  *\u00a0*|*\ufeff* * * *|*\u0085* * * *| | @daily|@daily |@Daily|' +
            '@reboot|@midnight|@annually|@|@every|@every |@every 1d|@every -5s|@every 0|@every 5|@every  5s|' +
            '@every 1.5h|@every 5s |@every 9999999h|TZ=UTC * * * * *|CRON_TZ=UTC @daily|TZ=Mars * * * * *|0 0 31 2 *',
        ),
      )
      .flat(),
  ],
];

export const WORKLOAD_FIELDS: Record<string, Words> = {
  maxSurge: POD_COUNTS,
  maxUnavailable: POD_COUNTS,
  completions: INDEX_COUNTS,
  parallelism: INDEX_COUNTS,
  maxFailedIndexes: INDEX_COUNTS,
  succeededCount: INDEX_COUNTS,
  minReadySeconds: SECONDS,
  progressDeadlineSeconds: SECONDS,
  whenDeleted: RETENTION,
  whenScaled: RETENTION,
  schedule: SCHEDULES,
  timeZone: [
    words('UTC Etc/UTC Europe/Lisbon America/Argentina/Salta'),
    words(
      'Local local utc EST PST CET GMT+0 GMT+1 Etc/GMT+12 Etc/GMT+13 Etc/GMT-14 +02:00 Z Factory Europe Europe/ ' +
        '/UTC ./UTC Europe//Lisbon europe/lisbon Europe/Kiev Europe/Kyiv Asia/Calcutta America/Argentina ' +
        'America/Argentina/ComodRivadavia America/Port-au-Prince US/Pacific constructor -a',
    ),
  ],
  managedBy: [
    words('kubernetes.io/job-controller example.com/a'),
    [
      ...words('a a/ /a a/b a/b/c A/b a_b/c a/% a/é a/b?c a/~!$&()*+,;=:'),
      'a/b c',
      `a/${'b'.repeat(61)}`,
      `a/${'b'.repeat(62)}`,
    ],
  ],
  succeededIndexes: [
    words('0 0,1 0-4 0,2-4'),
    [
      ...words(
        '4 5 9 10 4-5 1,1 1,0 1-1 2-1 0-2,2 0-2,3 0, ,0 - 1- -1 0-1-2 +1 +0-+2 01 a 1.0 99999999999999999999',
      ),
      '0, 1',
      '0'.repeat(65_536),
      '0'.repeat(65_537),
    ],
  ],
  'PodFailurePolicyOnExitCodesRequirement.values': [
    [1, 2, 42, 137],
    [0, -1, 256],
  ],
  'PodFailurePolicyOnPodConditionsPattern.status': STATUSES,
  'PodFailurePolicyOnPodConditionsPattern.type': [
    words('DisruptionTarget example.com/Drained'),
    words('-a a/b/c A.b/c'),
  ],
};

export const WORKLOAD_NEEDED: Record<string, string> = {
  PersistentVolumeClaim: 'metadata spec',
  PodFailurePolicyRule: 'onExitCodes|onPodConditions',
  SuccessPolicyRule: 'succeededCount|succeededIndexes',
};
