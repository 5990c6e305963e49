/** Some values that the server takes, and some that lie at the edge of a rule, on either side of it. */
export type Words = readonly [usual: unknown[], edgy: unknown[]];

export const words = (text: string) => text.split(' ');
