import type { JsonObject, JsonValue } from '@kubeparse/core';
import { type BuiltInRecognizer, given } from '../recognizer.js';
import { epochOf, textOf } from '../values.js';
import { matchTemplate } from '../wording.js';

const SIGNER_DOMAIN = 'kubernetes.io/';
const REQUEST_FAILED = 'Failed while requesting a signed certificate from the';
const BOOTSTRAP_CERTIFICATE = 'part of the existing bootstrap client certificate';

/** Rotation of the client and serving certificates. */
export function certificateRecognizers(): BuiltInRecognizer[] {
  const failures = withSigner([
    `${REQUEST_FAILED} {_}: {err}`,
    'certificate request was not signed: {err}',
  ]);
  return [
    {
      type: 'certificate-rotating',
      messages: withSigner(['Rotating certificates']),
      read: (fields) => ({ signer: signerOf(fields) }),
    },
    {
      type: 'certificate-rotation-failed',
      messages: [
        `${REQUEST_FAILED} control plane`,
        'Certificate request was not signed',
        ...failures,
      ],
      read: (fields) => given({ error: textOf(fields.err) }, { signer: signerOf(fields) }),
    },
    {
      // Between the printf-style and the structured wording, the former was wrapped in this.
      type: 'certificate-rotation-failed',
      messages: ['Unhandled Error'],
      read({ err }) {
        if (typeof err !== 'string' || !err.startsWith(SIGNER_DOMAIN)) return undefined;
        const parts = failures.map((failure) => matchTemplate(failure, err)).find(Boolean);
        return parts && given({ error: parts.err }, { signer: signerOf(parts) });
      },
    },
    {
      type: 'certificate-expired',
      messages: ['Unhandled Error', `${BOOTSTRAP_CERTIFICATE}{_}`],
      read({ err }, { message }) {
        const error = textOf(err) ?? message;
        return error.startsWith(BOOTSTRAP_CERTIFICATE) ? { error } : undefined;
      },
    },
    {
      type: 'certificate-rotation-scheduled',
      messages: [
        'Certificate rotation deadline determined',
        ...withSigner(['Certificate expiration is {expiration}, rotation deadline is {deadline}']),
      ],
      read: (fields) =>
        given(
          { expiration: timestampOf(fields.expiration), deadline: timestampOf(fields.deadline) },
          { signer: signerOf(fields) },
        ),
    },
    {
      type: 'certificate-rotated',
      messages: ['Certificate rotation detected{_}', 'certificate rotation detected{_}'],
      read: () => ({}),
    },
  ];
}

/** From 1.22 the signer stands before a printf-style message; later it is the logger's name. */
function withSigner(messages: readonly string[]): string[] {
  return messages.flatMap((message) => [message, `${SIGNER_DOMAIN}{signer}: ${message}`]);
}

function signerOf({ signer, logger }: Readonly<JsonObject>): string | undefined {
  if (typeof signer === 'string') return SIGNER_DOMAIN + signer;
  // Loggers' names are joined with dots, as in `….UnhandledError`.
  return /kubernetes\.io\/[\w-]+/.exec(textOf(logger) ?? '')?.[0];
}

function timestampOf(value: JsonValue | undefined): string | undefined {
  const epoch = epochOf(value);
  return epoch === undefined ? undefined : new Date(epoch).toISOString().replace(/\.\d+/, '');
}
