import { Ink } from "./jianpu/ink";
import { Inked } from "./jianpu/Inked";
import { MARK_SIGNS } from "./jianpu/signs";
import type { Mark } from "./sheet";

/** A mark's sign as jianpu draws it, `size` pixels square. It is a picture only, so name it where you use it. */
export function MarkSign({ mark, size = 28 }: { mark: Mark; size?: number }) {
  const sign = MARK_SIGNS[mark];
  const ink = new Ink();
  ink.shape(sign, 0, sign.height / 2);
  const half = Math.max(10, sign.width / 2 + 1, sign.height / 2 + 1);
  return (
    <svg
      width={size}
      height={size}
      viewBox={`${-half} ${-half} ${2 * half} ${2 * half}`}
      aria-hidden
    >
      <Inked ink={ink} />
    </svg>
  );
}
