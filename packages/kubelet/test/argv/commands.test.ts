import { parseLog } from '@kubeparse/klog';
import { parseKubeletCommands, toKubeletCommand } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codesOf, valueOf } from '../../../../test/support/results.js';

const argvsOf = (input) => valueOf(parseKubeletCommands(input)).map(({ argv }) => argv);
const argument = fc.string({ unit: fc.constantFrom(...'ab \'"\\$`#;<>&|(){}=%é\t') });

describe('a shell command line', () => {
  it.each([
    'kubelet --v=2',
    '--v=2',
    '$ /usr/bin/kubelet --v=2 # loud',
    'root@node-a:~# kubelet --v=2',
    '[core@node-a ~]$ sudo kubelet --v=2',
    'A=1 B="x y" sudo -E -u kubelet env C=3 nice -n -5 ./kubelet --v=2',
    'nohup kubelet --v=2 >/var/log/kubelet 2>&1 &',
    'kubelet --v=2 2>&1 | tee kubelet',
    'cd /var/lib/kubelet && exec chroot /host /usr/bin/hyperkube kubelet --v=2; echo done',
    '/usr/local/bin/kubenswrapper \\\n  /usr/bin/kubelet \\\r\n  --v=2\r\n',
    'docker run --name kubelet -v /var/lib/kubelet:/var/lib/kubelet acme/node:1 kubelet --v=2',
    `sudo bash -ec 'sh -c "kubelet --v=2"'`,
    '#!/bin/sh\nexport V=2\nNONE=\nARGS="--v=${V} "\nkubelet $ARGS $NONE',
    'V=\nkubelet --v=${V:-2}',
  ])('finds the kubelet in %j', (text) => {
    const result = parseKubeletCommands(text);
    expect(result).toMatchObject({
      value: [{ argv: ['--v=2'], format: 'shell' }],
      diagnostics: [],
    });
  });

  it.each([
    'grep kubelet --color',
    'sudo journalctl -u kubelet -f',
    'sudo systemctl status kubelet --no-pager',
    'docker logs kubelet --tail 5',
    'kubelet is not running',
    'kube-apiserver --root=/var/lib/kubelet --v=2',
    '',
  ])('finds none in %j', (text) => {
    expect(codesOf(parseKubeletCommands(text))).toEqual(['command/not-found']);
  });

  it('undoes quoting', () => {
    expect(
      argvsOf(String.raw`kubelet --a="x \"y\" \$z \n" --b='\$q'r\ s "" --c=a#b --d=$`),
    ).toEqual([['--a=x "y" $z \\n', '--b=\\$qr s', '', '--c=a#b', '--d=$']]);
  });

  it('reads back any arguments, however they are quoted', () => {
    const quoters = [
      (text) => `'${text.replaceAll("'", "'\\''")}'`,
      (text) => `"${text.replace(/["\\$`]/g, '\\$&')}"`,
      (text) => `''${text.replace(/./g, '\\$&')}`,
    ];
    fc.assert(
      fc.property(fc.array(argument), fc.constantFrom(...quoters), (words, quote) => {
        const text = `kubelet --v ${words.map(quote).join(' ')}`;
        expect(argvsOf(text)).toEqual([['--v', ...words]]);
      }),
    );
  });

  it.each([
    ['kubelet --node-ip=$(hostname -i)', ['--node-ip=$(hostname -i)'], 'command/unexpanded'],
    ['kubelet --node-ip="`ip`"', ['--node-ip=`ip`'], 'command/unexpanded'],
    ['A=$(x)\nkubelet --v=2 $A', ['--v=2'], 'command/unexpanded'],
    ['kubelet --eviction-hard=a<5%', ['--eviction-hard=a<5%'], 'command/unquoted'],
    ['kubelet\n--v=2', ['--v=2'], 'command/broken-line'],
    ['kubelet --a="x', ['--a=x'], 'command/unterminated-quote'],
    ["kubelet --a='x", ['--a=x'], 'command/unterminated-quote'],
  ])('has its doubts about %j', (text, argv, code) => {
    expect(parseKubeletCommands(text, { file: 'run.sh' })).toMatchObject({
      value: [{ argv, file: 'run.sh' }],
      diagnostics: [{ code, file: 'run.sh' }],
    });
  });

  it('stops variables that double on each line', () => {
    const text = `A=x\n${'A=$A$A\n'.repeat(60)}kubelet --v=$A`;
    expect(codesOf(parseKubeletCommands(text))).toEqual(['command/unexpanded']);
  });
});

describe('a process list', () => {
  it.each([
    ['root 812 1 2 Mar07 ? 1-02:03:04 /usr/bin/kubelet --v=2', 812],
    ['root  812  2.1  1.0 2000 1000 ?  Ssl  09:15  12:01  \\_ kubelet --v=2', 812],
    ['812 /usr/bin/hyperkube kubelet --v=2', 812],
    ['4 S root 812 1 2 80 0 - 9 - 09:15 ? 00:00:01 kubelet --v=2', 812],
    ['  UID PID PPID CMD\n  0 812 1 kubelet --v=2', 812],
    ['0 812 1 kubelet --v=2', undefined],
    ['812 root /usr/bin/kubelet --v=2', 812],
    ['   CGroup: /system.slice/kubelet.service\n       └─812 /usr/bin/kubelet --v=2', 812],
  ])('reads %j', (text, pid) => {
    const commands = valueOf(parseKubeletCommands(text));
    expect(commands.map((found) => [found.argv, found.format, found.pid])).toEqual([
      [['--v=2'], 'ps', pid],
    ]);
  });

  it('picks the kubelets from among other processes', () => {
    const text = [
      'root 700 1 0 09:15 ? 00:00:00 sudo kubelet --v=1',
      'root 701 700 0 09:15 ? 00:00:00 kubelet --v=1',
      'root 702 1 0 09:15 ? 00:00:00 kube-apiserver --kubelet-https --dir /var/lib/kubelet --v=3',
      'root 703 1 0 09:15 ? 00:00:00 grep --color=auto kubelet -i',
      "root 704 1 0 09:15 ? 00:00:00 kubelet --pod-sysctls=a=1 2,b=it's --v 2",
    ].join('\n');
    expect(argvsOf(text)).toEqual([['--v=1'], ["--pod-sysctls=a=1 2,b=it's", '--v', '2']]);
  });

  it('drops the flag in which a row is cut off', () => {
    expect(parseKubeletCommands('└─812 kubelet --v=2 --config=/var/li>')).toMatchObject({
      value: [{ argv: ['--v=2'] }],
      diagnostics: [{ code: 'command/truncated', line: 1 }],
    });
  });
});

describe('/proc/PID/cmdline', () => {
  it('gives back any arguments, from bytes or text', () => {
    fc.assert(
      fc.property(fc.array(argument), (words) => {
        const text = ['/usr/bin/kubelet', ...words].map((word) => `${word}\0`).join('');
        expect(argvsOf(text)).toEqual([words]);
        expect(argvsOf(new TextEncoder().encode(`${text}\n`))).toEqual([words]);
      }),
    );
  });

  it("refuses another program's", () => {
    expect(codesOf(parseKubeletCommands('cat\0kubelet\0'))).toEqual(['command/not-found']);
  });
});

describe('the line of k3s and rke2', () => {
  it.each([
    String.raw`time="2025-03-07T09:15:02Z" level=info msg="Running kubelet --a=x<5% --b=\"y z\""`,
    String.raw`{"level":"info","msg":"Running kubelet --a=x\u003c5% --b=\"y z\""}`,
    'INFO[0003] Running kubelet --a=x<5% --b="y z"  ',
  ])('reads %s', (line) => {
    expect(argvsOf(`Running kube-proxy --v=2\n${line}\n`)).toEqual([['--a=x<5%', '--b="y z"']]);
  });

  it('takes the place from the entry', () => {
    const log = '\nMar 07 09:15:02 node-a k3s[812]: level=info msg="Running kubelet --v=2"';
    expect(parseLog(log, { source: 'a.log' }).map(toKubeletCommand)).toEqual([
      { argv: ['--v=2'], format: 'log', pid: 812, file: 'a.log', line: 2 },
    ]);
  });

  it('does not trust a line that is cut off', () => {
    expect(parseKubeletCommands('msg="Running kubelet --max-pods=1').ok).toBe(false);
  });
});

describe('any input', () => {
  it('is said to be empty if it is', () => {
    expect(parseKubeletCommands(' \n').diagnostics[0].message).toContain('empty');
  });

  it('gives a command or an error', () => {
    const piece = fc.constantFrom(
      ...['kubelet ', '--v', 'sh -c ', '[Service]\n', 'ExecStart=', 'Environment=', '812 ', 'A='],
      ...'\n\r\0 \\"\'`$(){}<>;&|#%@2',
    );
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
        const result = parseKubeletCommands(pieces.join(''));
        expect(!result.ok || result.value.length > 0).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});
