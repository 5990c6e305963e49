/** A machine can have one of these names from its boot until it is given its own. */
export const UNNAMED_HOSTS: readonly string[] = ['localhost', 'localhost.localdomain'];
