import { Paper, type ElementProps, type PaperProps } from "@mantine/core";
import classes from "./MusicStand.module.css";

/** Holds the music that a page is about, which is then all that the page prints. */
export function MusicStand(props: PaperProps & ElementProps<"div">) {
  return <Paper withBorder className={classes.stand} {...props} />;
}
