// The files, units and commands of cloud-init, Butane and Ignition.
import { type Part, itemsOf, partsAt, stringAt } from '../config/part.js';
import { type Excerpt, excerptAt, excerptOfString } from '../config/read/excerpt.js';
import { decodeBase64, decodeDataUrl } from './encodings.js';
import { type ScriptRest, runScript, scriptOf } from './script.js';
import { type Disk, type WrittenFile, markUnknown, unknownAt } from './written.js';

/** A key that one of these documents has, for a quick look before the text is parsed. */
export const PROVISIONING_KEY = /\b(?:write[_-]files|runcmd|bootcmd|units|storage)["']?[ \t]*:/;

const UNIT_DIRECTORY = '/etc/systemd/system/';
/** A value that cloud-init fills in on the node. */
const INSTANCE_DATA = /\{\{ ?(?:ds|v1)\.[^}\n]{0,200}\}\}/g;

/** Writes what a document asks for, in the order of a boot. Gives what its commands do besides. */
export function provision(document: Part, disk: Disk): ScriptRest[] {
  // OpenShift's MachineConfig holds a configuration of Ignition.
  const [root = document] = partsAt(document, 'spec.config');
  const each = (...paths: string[]): Part[] => paths.flatMap((path) => partsAt(root, `${path}.*`));
  const run = (key: string): ScriptRest[] => {
    const script = scriptOf(each(key).map(commandOf));
    return script ? [runScript(script, disk)] : [];
  };

  const early = run('bootcmd');
  for (const file of each('write_files', 'write-files')) {
    disk.write(stringAt(file, 'path'), cloudInitContent(file), isSet(file, 'append'));
  }
  for (const file of each('storage.files')) {
    const path = stringAt(file, 'path');
    for (const contents of partsAt(file, 'contents'))
      disk.write(path, ignitionContent(contents), isSet(file, 'append'));
    for (const added of partsAt(file, 'append.*').filter(({ value }) => typeof value === 'object'))
      disk.write(path, ignitionContent(added), true);
  }
  for (const unit of each('systemd.units', 'coreos.units')) {
    const path = UNIT_DIRECTORY + stringAt(unit, 'name');
    writeUnit(path, unit, disk);
    for (const dropIn of [...partsAt(unit, 'dropins.*'), ...partsAt(unit, 'drop-ins.*')])
      writeUnit(`${path}.d/${stringAt(dropIn, 'name')}`, dropIn, disk);
  }
  return [...early, ...run('runcmd')];
}

const isSet = (owner: Part, key: string): boolean => partsAt(owner, key)[0]?.value === true;

function textOf(part: Part): Excerpt {
  return excerptOfString(part, stringAt(part, '').replace(INSTANCE_DATA, markUnknown));
}

/** A decoded text has no lines in the input, so all of it stands where its source starts. */
function decodedAt(source: Part, text: string | undefined): WrittenFile {
  const { file, line } = source.locate([], 'value');
  const place = excerptAt({ text: '', file, place: (inner) => inner }, line, text ?? '');
  return text === undefined ? unknownAt(place) : place;
}

/** A command is a line for the shell, or a list of words. */
function commandOf(item: Part): Excerpt {
  if (!Array.isArray(item.value)) return textOf(item);
  const words = itemsOf(item).map((word) => stringAt(word, '') || (word.written([]) ?? ''));
  return decodedAt(item, words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' '));
}

function cloudInitContent(file: Part): WrittenFile {
  const [content] = partsAt(file, 'content');
  if (!content) return decodedAt(file, partsAt(file, 'source').length > 0 ? undefined : '');
  const encoding = stringAt(file, 'encoding').trim().toLowerCase();
  if (encoding === '' || encoding === 'text/plain') return textOf(content);
  const isBase64 = encoding === 'b64' || encoding === 'base64';
  return decodedAt(content, isBase64 ? decodeBase64(stringAt(content, '')) : undefined);
}

function ignitionContent(contents: Part): WrittenFile {
  const [inline] = partsAt(contents, 'inline');
  if (inline) return textOf(inline);
  const isCompressed = stringAt(contents, 'compression') !== '';
  const text = isCompressed ? undefined : decodeDataUrl(stringAt(contents, 'source'));
  return decodedAt(contents, text);
}

function writeUnit(path: string, unit: Part, disk: Disk): void {
  const [contents] = [...partsAt(unit, 'contents'), ...partsAt(unit, 'content')];
  if (contents) disk.write(path, textOf(contents));
  else if (stringAt(unit, 'contents_local') !== '') disk.write(path, decodedAt(unit, undefined));
}
