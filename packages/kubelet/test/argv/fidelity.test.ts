import { parseKubeletCommands, resolveKubeletUnit } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { codesOf } from '../../../../test/support/results.js';

function read(text, files = {}) {
  const result = parseKubeletCommands(text, { files });
  return [result.value[0]?.argv.join('|'), ...codesOf(result)];
}

describe('a script', () => {
  it.each([
    ['A=--a\nA+=" --b"\nkubelet $A', '--a|--b'],
    ['A=--a\nrun() {\n  local A=--b\n  kubelet $A\n}', '--b'],
    ['declare -r A=--a\nreadonly B=--b\nexport C=--c A\nkubelet $A $B $C', '--a|--b|--c'],
    ['A=--a\nunset A\nkubelet --v $A ${A:-2}', '--v|2'],
    [
      'A=(--a "--b=c d" # why\n --e)\nA+=(--f)\nN=()\nkubelet "${A[@]}" "${N[@]}"',
      '--a|--b=c d|--e|--f',
    ],
    ['A=(--a --b)\nkubelet $A "${A[*]}"', '--a|--a --b'],
    ['if true; then\n A=--a\n kubelet $A\nfi', '--a'],
    ["A=--a\ncat <<EOF\nA=--b\nit's\nEOF\nkubelet $A", '--a'],
    ['ssh node <<-"EOF"\n\tkubelet --a\n\tEOF', '--a'],
    ["kubelet --a=$'b c'", '--a=b c'],
    ['--a=b<5%\n# off\n--c d', '--a=b<5%|--c|d'],
  ])('is read as bash reads it: %j', (text, argv) => {
    expect(read(text)).toEqual([argv]);
  });

  it.each([
    ['if x; then A=--a; else A=--b; fi\nkubelet $A', 'conditional'],
    ['A=--a\n[ -f x ] && A=--b\nkubelet $A', 'conditional'],
    ['case $1 in\n a) A=--a ;;\nesac\nkubelet $A', 'conditional'],
    ['A=--a\n. /etc/default/kubelet\nkubelet $A', 'conditional'],
    ['A=--a\nf() { local A=--b; }\nkubelet $A', 'conditional'],
    ['A=--a\nfunction run {\n kubelet $A\n}\nA=--b\nrun', 'conditional'],
    ['A=--a\nA=--b | cat\nkubelet $A', 'conditional'],
    ['A=--a\nread A\nkubelet --v $A', 'unexpanded'],
    ['A+=--a\nkubelet --v $A', 'unexpanded'],
    ['kubelet --kubeconfig ~/k', 'unexpanded'],
    ['kubelet --cluster-dns=10.0.0.{1,2}', 'unexpanded'],
    ["kubelet --a=$'\\t'", 'unexpanded'],
    ['kubelet \\ \n --v=2', 'broken-line'],
    ['#!/bin/sh\r\nkubelet --v=2\r\n', 'broken-line'],
  ])('gets a warning where bash may differ: %j', (text, code) => {
    expect(read(text).slice(1)).toEqual([`command/${code}`]);
  });
});

describe('a unit', () => {
  const unit = (lines, files = {}) => read(`[Service]\n${lines}`, files);

  it.each([
    ['Environment="A=--a=%2F" B=--b\nExecStart=kubelet $A $B', ['--b', 'unit/ignored']],
    ['ExecStart=kubelet --a=%2F', ['--a=%2F', 'unit/unknown-specifier']],
    ['ExecStart=kubelet --a ";" ;', ['--a|;']],
    ['ExecStart=kubelet --a ; /bin/true', ['--a', 'unit/several-commands']],
    ['ExecStart=kubelet --a=\\xc3\\xa9\\303\\251\\U0001F600', ['--a=éé😀']],
  ])('is read as systemd reads it: %j', (lines, expected) => {
    expect(unit(lines)).toEqual(expected);
  });

  it.each([
    '#A=1 \\\nA=--a',
    'A=\\\r\n--a\r\n',
    '\uFEFFA=--a',
    new TextEncoder().encode('\uFEFFA=--a'),
  ])('gets a warning where systemd reads the environment file %j otherwise', (text) => {
    expect(unit('EnvironmentFile=/e\nExecStart=kubelet $A', { '/e': text })).toEqual([
      '--a',
      'unit/ignored',
    ]);
  });

  it('is read from systemctl show', () => {
    const text = [
      'ExecStart={ path=/bin/kubelet ; argv[]=/bin/kubelet --a=b c $A $B ; ignore_errors=no ; pid=0 }',
      'Environment="A=--d=%2F --e" [unprintable]',
      'EnvironmentFiles=/e (ignore_errors=yes)',
    ].join('\n');
    expect(read(text, { '/e': 'B=--f' })).toEqual(['--a=b c|--d=%2F|--e|--f']);
  });

  it('of k3s has no whole command line', () => {
    const files = { './k3s.service': '[Service]\nExecStart=k3s server --kubelet-arg=v=2' };
    expect(codesOf(resolveKubeletUnit({ files, unit: './k3s.service' }))).toEqual([
      'command/not-found',
    ]);
    expect(codesOf(parseKubeletCommands(files['./k3s.service']))).toEqual(['command/not-found']);
  });
});

it.each([
  [
    '& "C:\\Program Files\\k\\kubelet.exe" --a="C:\\b c" `\n  --d="" | Out-File x',
    ['--a=C:\\b c|--d='],
  ],
  ['REM kubelet.exe --old\nnssm install kubelet C:\\k\\kubelet.exe --a=C:\\b 2>&1', ['--a=C:\\b']],
  ['BINARY_PATH_NAME   : C:\\k\\kubelet.exe --windows-service', ['--windows-service']],
  ['sc.exe create kubelet binPath= "C:\\k\\kubelet.exe --a=\\"\\" --b" start= auto', ['--a=|--b']],
  ['$cmd = "C:\\k\\kubelet.exe --a=`"b`" $more"', ['--a=b|$more', 'command/unexpanded']],
  ['--a=C:\\b\n--c=%DIR%', ['--a=C:\\b|--c=%DIR%', 'command/unexpanded']],
  [
    'CommandLine : kubelet.exe --a=C:\\b\n              c --d\nName        : kubelet',
    ['--a=C:\\bc|--d', 'command/wrapped'],
  ],
  ['kubelet.exe C:\\k\\kubelet.exe --a --b=...', ['--a', 'command/truncated']],
  ['kubelet --a=C:\\b', ['--a=C:\\b']],
])('reads the Windows command %j', (text, expected) => {
  expect(read(text)).toEqual(expected);
});

it.each([
  [
    '812 kubelet --a=/b\nc --d\n--e=1\nroot 9 grep kubelet',
    ['--a=/bc|--d|--e=1', 'command/wrapped'],
  ],
  ['812 kubelet --a=/b\nc\n$ ls --all', ['--a=/bc', 'command/wrapped']],
  ['node-a\n812 kubelet --a=1\nnode-b\n812 kubelet --a=2', ['--a=1']],
  ['812 kubelet --ma\nx 4 --b=1', ['--max|4|--b=1', 'command/wrapped']],
  ['812 kubelet --a=1\nThat is all.', ['--a=1']],
  ['812 kubelet --a=1 --b /c...', ['--a=1', 'command/truncated']],
  [
    '812 kubelet --bootstrap-kubeconfig=/b --kubeconfig=/etc/kub',
    ['--bootstrap-kubeconfig=/b', 'command/truncated'],
  ],
])('joins only what belongs to the row in %j', (text, expected) => {
  expect(read(text)).toEqual(expected);
});
