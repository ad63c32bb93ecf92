import { createContext } from "preact";

/** Asks the server where the campaign goes on, and goes there. It does nothing outside one. */
export const Onward = createContext<() => void>(() => {});
