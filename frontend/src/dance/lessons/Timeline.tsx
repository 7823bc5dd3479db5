import { Group, Text } from "@mantine/core";
import { memo, type MouseEvent } from "react";
import { formatClock } from "../../i18n/format";
import type { Stretch } from "../chart";
import type { Segment, Sound } from "./lessons";
import { lengthOf } from "./stretches";
import classes from "./Timeline.module.css";

interface Props {
  segments: Segment[];
  /** The part of the lesson to draw. */
  view: Stretch;
  chosen: Stretch | null;
  timeS: number;
  onSeek: (timeS: number) => void;
}

function place(stretch: Stretch, view: Stretch) {
  const percent = (seconds: number) => `${(100 * seconds) / lengthOf(view)}%`;
  return { left: percent(stretch.start_s - view.start_s), width: percent(lengthOf(stretch)) };
}

/** For the eye and the pointer. The player and the list give the same to a keyboard and a screen reader. */
export function Timeline({ segments, view, chosen, timeS, onSeek }: Props) {
  function seek({ clientX, currentTarget }: MouseEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    onSeek(view.start_s + (lengthOf(view) * (clientX - left)) / width);
  }
  const { left } = place({ start_s: timeS, end_s: timeS }, view);
  return (
    <div aria-hidden>
      <div className={classes.timeline} onClick={seek}>
        <Sounds segments={segments} {...view} />
        {chosen && <div className={classes.chosen} style={place(chosen, view)} />}
        <div className={classes.playhead} style={{ left }} />
      </div>
      <Group justify="space-between" c="dimmed" mt={2}>
        <Text size="xs">{formatClock(view.start_s)}</Text>
        <Text size="xs">{formatClock(view.end_s)}</Text>
      </Group>
    </div>
  );
}

/** Three hours can hold a thousand, which must not be drawn again as the playhead moves. */
const Sounds = memo(function Sounds({ segments, ...view }: Stretch & { segments: Segment[] }) {
  return segments
    .filter(({ start_s, end_s }) => end_s > view.start_s && start_s < view.end_s)
    .map((segment) => (
      <div
        key={segment.start_s}
        className={classes.sound}
        data-sound={segment.label}
        style={place(segment, view)}
      />
    ));
});

export function Swatch({ sound }: { sound: Sound }) {
  return <div className={`${classes.sound} ${classes.swatch}`} data-sound={sound} />;
}
