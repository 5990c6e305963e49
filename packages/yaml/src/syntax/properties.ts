import { AMPERSAND, BANG } from './characters.js';
import { Fault, type Reader, quote } from './reader.js';
import { endToken, peek, startsLine, unexpectedFault } from './tokens.js';

/** What may stand before a node: `&anchor` and `!tag`. */
export interface Properties {
  anchor?: string;
  /** As written, except that YAML's own tags always have their short form, such as `!!int`. */
  tag?: string;
}

const NAME = /[&*][\w-]+(?=[ \t\n?:,\]}%@`])/y;
const TAG = /!(?:<[\w\-;/?:@&=+$,.!~*'()[\]%]+>|(?!!\s)[\w\-;/?:@&=+$,.!~*'()[\]%]*)(?=[ \t\n])/y;

/** Reads an anchor and a tag, if there are any. In block style it stays on one line. */
export function scanProperties(reader: Reader, inFlow: boolean): Properties | undefined {
  let properties: Properties | undefined;
  for (let code = peek(reader); code === AMPERSAND || code === BANG; code = peek(reader)) {
    const next =
      code === BANG ? { tag: scanTag(reader, inFlow) } : { anchor: scanName(reader, inFlow) };
    properties = joinProperties(reader, properties, next);
    if (!inFlow && startsLine(reader)) break;
  }
  return properties;
}

/** Puts together the properties of one node, which may have been written on several lines. */
export function joinProperties(
  reader: Reader,
  first: Properties | undefined,
  second: Properties | undefined,
): Properties | undefined {
  if (!first || !second) return first ?? second;
  if ((first.anchor && second.anchor) || (first.tag && second.tag)) {
    const message = 'a value can have only one anchor and one tag';
    throw new Fault('yaml/syntax', message, reader.start, reader.end);
  }
  return { ...first, ...second };
}

/** Reads the name after a `&` or `*`. */
export function scanName(reader: Reader, inFlow: boolean): string {
  return scanToken(reader, NAME, inFlow).slice(1);
}

function scanTag(reader: Reader, inFlow: boolean): string {
  const tag = scanToken(reader, TAG, inFlow);
  if (/^![\w-]+!/.test(tag)) {
    const message = `the tag ${quote(reader, tag)} needs a %TAG directive, which Kubernetes does not read`;
    throw new Fault('yaml/syntax', message, reader.start, reader.end);
  }
  return tag.replace(/^!<tag:yaml\.org,2002:(\w+)>$/, '!!$1');
}

function scanToken(reader: Reader, pattern: RegExp, inFlow: boolean): string {
  reader.start = pattern.lastIndex = reader.offset;
  const token = pattern.exec(reader.text)?.[0];
  if (token === undefined) throw unexpectedFault(reader, 'if it is a string, put it in quotes');
  endToken(reader, pattern.lastIndex, inFlow);
  return token;
}
