import { Plot } from "./Plot";
import { rulesUpTo } from "./scale";

const HEIGHT = 120;
/** Of the room that each column has. */
const FILLED = 0.7;
/** With fewer than this, columns keep the width that this many would have. */
const FEWEST = 6;

/** Amounts side by side, on a scale from 0. */
export function Columns({ values, labels }: { values: number[]; labels: string[] }) {
  const rules = rulesUpTo(Math.max(0, ...values));
  const top = Math.max(...rules);
  const width = (100 * FILLED) / Math.max(values.length, FEWEST);
  return (
    <Plot count={values.length} height={HEIGHT} top={top} rules={rules} labels={labels}>
      {(x, y) =>
        values.map((value, index) => (
          <rect
            key={index}
            x={`${parseFloat(x(index)) - width / 2}%`}
            y={y(value)}
            width={`${width}%`}
            height={`${(100 * value) / top}%`}
            rx={2}
            stroke="none"
          />
        ))
      }
    </Plot>
  );
}
