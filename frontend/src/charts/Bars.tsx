import classes from "./charts.module.css";

/** Labelled amounts one under another. It is its own table. */
export function Bars({ bars }: { bars: { label: string; value: number; text: string }[] }) {
  const most = Math.max(1, ...bars.map(({ value }) => value));
  return (
    <ol className={classes.bars}>
      {bars.map(({ label, value, text }) => (
        <li key={label}>
          <span>{label}</span>
          <span className={classes.bar} style={{ width: `${(100 * value) / most}%` }} />
          <b>{text}</b>
        </li>
      ))}
    </ol>
  );
}
