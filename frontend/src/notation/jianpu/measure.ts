import { WORDS_FONT, type Measure } from "./ink";

const SIZE_PX = 100;
const widths = new Map<string, number>();
let context: CanvasRenderingContext2D | null = null;

export const measureWords: Measure = (text) => {
  let width = widths.get(text);
  if (width === undefined) {
    context ??= document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    context.font = `${SIZE_PX}px ${WORDS_FONT}`;
    width = context.measureText(text).width / SIZE_PX;
    widths.set(text, width);
  }
  return width;
};
