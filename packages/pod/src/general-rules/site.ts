import type { Steps } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';

/** One thing that a rule found. */
export interface Fault {
  readonly code: PodCode;
  readonly message: string;
  readonly site: Site;
  /** The word that was meant, where the value differs from it only in case. */
  readonly meant?: string | undefined;
}

/** What the sites of one object share. */
export interface Report {
  readonly faults: Fault[];
  /** For list items that the server has moved or made up: their old index, or the site of their origin. */
  readonly writtenAt: ReadonlyMap<unknown, number | Site>;
}

/** How a site differs from a plain field or list item. */
interface Traits {
  /** It is an entry of a map, which a path writes in brackets. */
  readonly isEntry?: boolean;
  /** The key is at fault, and not its value. */
  readonly isKey?: boolean;
  /** The step to it in the text. */
  readonly written?: string | number | undefined;
  /** The site that the server names for it. */
  readonly named?: Site;
  /** It is a string that holds a structure, whose parts have no sites of their own. */
  readonly isOpaque?: boolean;
}

const PLAIN: Traits = {};

/**
 * A place in an object, at which rules report. It has two descriptions: the path that the server would
 * give, and the steps to the text at fault. The server often names only a list, or a sibling.
 * Neither is worked out unless something is reported.
 */
export class Site {
  readonly traits: Traits;
  readonly #report: Report;
  readonly #parent: Site | undefined;
  readonly #step: string | number;

  constructor(report: Report, parent?: Site, step: string | number = '', traits: Traits = PLAIN) {
    this.traits = traits;
    this.#report = report;
    this.#parent = parent;
    this.#step = step;
  }

  /** The site of a field or list item further in. */
  at(...steps: Steps): Site {
    const first = steps[0];
    if (first === undefined) return this;
    return steps.length === 1 ? this.#child(first) : this.#child(first).at(...steps.slice(1));
  }

  /** The site of a map's value. */
  entry(key: string): Site {
    return this.#child(key, { isEntry: true });
  }

  /** The same site, for a fault in its key. */
  key(): Site {
    return this.#with({ isKey: true });
  }

  /** The same site, under the path by which the server knows its faults. */
  namedAs(named: Site): Site {
    return this.#with({ named });
  }

  /** The same site, taking the faults of everything inside it. */
  opaque(): Site {
    return this.#with({ isOpaque: true });
  }

  /** The items of the list at this site, each with its own. */
  each<Item>(items: readonly Item[] | undefined): [Item, Site][] {
    if (!items) return [];
    return items.map((item, index) => {
      const written = this.#report.writtenAt.get(item);
      if (typeof written === 'object') return [item, written.namedAs(this.#child(index))];
      return [item, this.#child(index, written === undefined ? PLAIN : { written })];
    });
  }

  /** The last step, which for a field is its name. */
  get name(): string {
    return String(this.#step);
  }

  /** The path that the server gives, where that is a real one. */
  get path(): string {
    return this.traits.named?.path ?? this.#join(this.#parent?.path, this.#step);
  }

  /** The path of the text at fault. */
  get writtenPath(): string {
    return this.#join(this.#parent?.writtenPath, this.traits.written ?? this.#step);
  }

  /** The way to the text at fault. */
  get steps(): Steps {
    return this.#parent ? [...this.#parent.steps, this.traits.written ?? this.#step] : [];
  }

  add(code: PodCode, message: string, meant?: string): void {
    this.#report.faults.push({ code, message, site: this, meant });
  }

  required(message = `\`${this.name}\` is required and cannot be empty`): void {
    this.add('pod/required', message);
  }

  invalid(message: string): void {
    this.add('pod/invalid', message);
  }

  forbidden(message: string): void {
    this.key().add('pod/forbidden', message);
  }

  /** Runs some rules, and tells whether they found nothing. */
  passes(rules: () => void): boolean {
    const before = this.#report.faults.length;
    rules();
    return this.#report.faults.length === before;
  }

  #join(before: string | undefined, step: string | number): string {
    if (this.traits.isEntry || typeof step === 'number') return `${before ?? ''}[${step}]`;
    return before ? `${before}.${step}` : step;
  }

  #child(step: string | number, traits?: Traits): Site {
    return this.traits.isOpaque ? this : new Site(this.#report, this, step, traits);
  }

  #with(traits: Traits): Site {
    return new Site(this.#report, this.#parent, this.#step, { ...this.traits, ...traits });
  }
}
