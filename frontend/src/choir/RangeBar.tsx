import { Group, Text } from "@mantine/core";
import { clamp } from "@mantine/hooks";
import type { Schemas } from "../api/types";
import { pitchName } from "../player/pitch";
import classes from "./Choir.module.css";

/** From a bass's low C to a soprano's top C, so that middle C is in the middle. */
const [LOWEST, HIGHEST] = [36, 84];

const percentOf = (pitch: number) => clamp((100 * (pitch - LOWEST)) / (HIGHEST - LOWEST), 0, 100);

/** Every range is drawn on the same scale, so that a list of them can be compared at a glance. */
export function RangeBar({ range: { lowest, highest } }: { range: Schemas["SungRange"] }) {
  return (
    <Group gap="xs" wrap="nowrap">
      <Text size="sm" w="4.5rem" flex="none">
        {pitchName(lowest)}–{pitchName(highest)}
      </Text>
      <div className={classes.range}>
        <div style={{ left: `${percentOf(lowest)}%`, right: `${100 - percentOf(highest)}%` }} />
      </div>
    </Group>
  );
}
