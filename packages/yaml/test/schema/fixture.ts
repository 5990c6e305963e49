import { compileSchema, decodeValue } from '../../src/internal.js';

export const APP = compileSchema(
  {
    App: {
      name: 'string!',
      enabled: 'bool',
      int32: 'int32',
      int64: 'int64',
      uint32: 'uint32',
      uint64: 'uint64',
      float: 'float',
      intOrString: 'intOrString',
      quantity: 'quantity',
      time: 'time',
      duration: 'duration',
      durationOrNanoseconds: 'durationOrNanoseconds',
      extra: 'json',
      args: '[]string',
      limits: '{}quantity',
      groups: '{}[]Server',
      server: '*Server',
      servers: '[]Server',
    },
    Server: { hostName: 'string!', port: 'int32!', tls: 'Tls' },
    Tls: { keys: '[]string!', options: '{}bool!', data: 'json!' },
  },
  'App',
);

export const decodeApp = (value: unknown, options = {}) =>
  decodeValue(value, APP, { area: 'app', ...options });
