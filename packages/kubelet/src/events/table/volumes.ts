import { type JsonObject, unquoteGoString } from '@kubeparse/core';
import { type BuiltInRecognizer, given } from '../recognizer.js';
import { subjectOf, textOf } from '../values.js';
import { matchWording, parseWording } from '../wording.js';

/** Even structured records have the volume and the UID in their message. */
const OF_POD = 'for volume "{volume}" (UniqueName: "{_}") pod "{_}" (UID: "{podUID}")';

/** Mounting and unmounting. */
export function volumeRecognizers(): BuiltInRecognizer[] {
  const mountFailure = parseWording(`{_} failed ${OF_POD} :{err}`);
  return [
    progress('volume-requested', [
      `operationExecutor.VerifyControllerAttachedVolume started ${OF_POD}{_}`,
    ]),
    progress('volume-mounted', [
      `MountVolume.SetUp succeeded ${OF_POD}{_}`,
      `MapVolume.MapPodDevice succeeded ${OF_POD}{_}`,
    ]),
    progress('volume-unmounted', [
      'UnmountVolume.TearDown succeeded for volume "{_}" (OuterVolumeSpecName: "{volume}") pod "{_}" (UID: "{podUID}"){_}',
    ]),
    {
      // From 1.35 the record has only the plugin's name for the volume: a claim's is the PV's.
      type: 'volume-unmounted',
      messages: [
        'UnmountVolume.TearDown succeeded for volume "{_}" pod "{_}" (UID: "{podUID}"). InnerVolumeSpecName "{volume}"{_}',
      ],
      read: ({ podUID, volume }) => given({ podUid: textOf(podUID), volume: textOf(volume) }),
    },
    {
      type: 'volume-mount-failed',
      messages: ['Operation for {_} failed. No retries permitted until {_}. Error: {err}'],
      read({ err }) {
        const text = textOf(err) ?? '';
        // Older kubelets quote the error.
        const error = text.startsWith('"') ? (unquoteGoString(text).value ?? '') : text;
        if (!/^(?:Mount|Map)Volume\./.test(error)) return undefined;
        const parts = matchWording(mountFailure, error);
        return given({ error: parts?.err }, { podUid: parts?.podUID, volume: parts?.volume });
      },
    },
    {
      type: 'volume-mount-failed',
      messages: [
        'Unable to attach or mount volumes for pod; skipping pod',
        'Unable to attach or mount volumes for pod "{pod}": {err}; skipping pod',
      ],
      read: (fields) => given({ error: textOf(fields.err) }, subjectOf(fields)),
    },
  ];
}

function progress(
  type: 'volume-requested' | 'volume-mounted' | 'volume-unmounted',
  messages: readonly string[],
): BuiltInRecognizer {
  return {
    type,
    messages,
    read(fields: Readonly<JsonObject>) {
      const { pod, podUid } = subjectOf(fields);
      const volume = textOf(fields.volume);
      return podUid === undefined || volume === undefined ? undefined : { pod, podUid, volume };
    },
  };
}
