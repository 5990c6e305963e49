import { type BuiltInRecognizer, given } from '../recognizer.js';
import { secondsOf, subjectOf, textOf, withPod } from '../values.js';

const SYNC_ERROR = [
  'Error syncing pod, skipping',
  'Error syncing pod {_} ("{pod}"), skipping: {err}',
];
const BACK_OFF = /[Bb]ack-off (\S{1,32}) restarting failed container=([\w.-]+)/g;
const PULL_FAILURE =
  /for "([\w.-]+)" with (?:ErrImagePull|ImagePullBackOff|ErrImageNeverPull|InvalidImageName|RegistryUnavailable|ImageInspectError|SignatureValidationFailed):/;
/** The name is quoted inside a quoted message. */
const PULLED_IMAGE = /(?:pulling|pull and unpack|Container) image \\"([^\s"\\]+)\\"/;
const FAILED_CONTAINER = /^failed to "StartContainer" for "([\w.-]+)"/;

/** Why a Pod does not run. One record may list several causes; the first row that fits wins. */
export function failureRecognizers(): BuiltInRecognizer[] {
  return [
    {
      type: 'container-backing-off',
      messages: SYNC_ERROR,
      read(fields) {
        const error = textOf(fields.err) ?? '';
        if (!error.includes('restarting failed container')) return undefined;
        const backOffs = [...error.matchAll(BACK_OFF)].flatMap(
          ([, delay, container]) => given({ container, seconds: secondsOf(delay) }) ?? [],
        );
        if (backOffs.length === 0) return undefined;
        const only = backOffs.length === 1 ? backOffs[0]?.container : undefined;
        return withPod(fields, { backOffs, error }, { container: only });
      },
    },
    {
      type: 'image-pull-failed',
      messages: SYNC_ERROR,
      read(fields) {
        const error = textOf(fields.err) ?? '';
        const container = PULL_FAILURE.exec(error)?.[1];
        const image = PULLED_IMAGE.exec(error)?.[1];
        return container === undefined
          ? undefined
          : given({ container, error }, { image, ...subjectOf(fields) });
      },
    },
    {
      type: 'image-pull-failed',
      messages: ['Failed to pull image', 'Pull image "{image}" failed: {err}'],
      read: ({ image, err }) => given({ error: textOf(err) }, { image: textOf(image) }),
    },
    {
      type: 'sandbox-failed',
      messages: SYNC_ERROR,
      read(fields) {
        const error = textOf(fields.err);
        return error?.includes('"CreatePodSandbox"') ? withPod(fields, { error }) : undefined;
      },
    },
    {
      type: 'sandbox-failed',
      messages: [
        'CreatePodSandbox for pod failed',
        'CreatePodSandbox for pod "{pod}" failed: {err}',
      ],
      read: (fields) => withPod(fields, { error: textOf(fields.err) }),
    },
    {
      type: 'pod-sync-failed',
      messages: SYNC_ERROR,
      read(fields) {
        const error = textOf(fields.err);
        return withPod(fields, { error }, { container: FAILED_CONTAINER.exec(error ?? '')?.[1] });
      },
    },
  ];
}
