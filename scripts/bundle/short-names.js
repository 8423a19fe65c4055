/** The commonest letters of the code come first, because gzip spends the fewest bits on them. */
const LETTERS = [...'tesirnoahcldufpmgbywxvkjqzMSCAOTEIRDPBNFVWULGHYXQKJZ'];

export const SHORT_NAMES = [
  ...LETTERS,
  ...LETTERS.flatMap((last) => LETTERS.map((first) => first + last)),
];
