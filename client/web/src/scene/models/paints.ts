/** The colours that the built-in models share. */

export const BARK = "#3d2a1a";
export const WOOD = "#9a6636";
export const STRAW = "#e2b257";
export const WAX = "#f7dc94";
export const HONEY = "#f59f1b";
export const CREAM = "#fff6df";
export const STEEL = "#b9c4cc";
export const STONE = "#958e86";
export const LEAF = "#5d9b43";
export const EMBER = "#e8472f";
