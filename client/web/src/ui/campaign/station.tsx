/** The frame of what a station opens. */

import { type Frame, SheetFrame } from "../screens/sheet";

export function StationSheet(props: Frame) {
  return <SheetFrame {...props} stores />;
}
