/** How figures are written. */

/** To three digits. */
export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** 1/3 for a third, and 2 for twice. */
export const share = (ratio) => (ratio > 0 && ratio < 1 ? `1/${figure(1 / ratio)}` : figure(ratio));
