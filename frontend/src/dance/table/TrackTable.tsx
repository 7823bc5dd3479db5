import { ActionIcon, Anchor, Paper, Text, UnstyledButton, VisuallyHidden } from "@mantine/core";
import { ArrowDown, ArrowUp, Lock, ScanSearch } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../../api/types";
import { useExplain } from "../../i18n/explain";
import { formatClock, formatShare } from "../../i18n/format";
import { metreLabel, useStyleLabel } from "../naming";
import { useNameOf } from "../vocabularies/vocabularies";
import { useTableQuery } from "./query";
import classes from "./TrackTable.module.css";

type Row = Schemas["TrackRow"];

const COLUMNS = ["title", "style", "metre", "tempo", "sections", "duration"] as const;

export function TrackTable({ tracks }: { tracks: Row[] }) {
  const { t } = useTranslation();
  const { query, choose } = useTableQuery();
  return (
    <Paper withBorder className={classes.frame}>
      <table className={classes.table} aria-label={t("dance.tabs.tracks")}>
        <thead>
          <tr>
            {COLUMNS.map((name) => {
              const [up, down] = [query.order === name, query.order === `-${name}`];
              return (
                <th
                  key={name}
                  data-column={name}
                  aria-sort={up ? "ascending" : down ? "descending" : undefined}
                >
                  <UnstyledButton
                    disabled={Boolean(query.like)}
                    onClick={() => choose({ order: up ? `-${name}` : down ? "" : name })}
                  >
                    {t(`dance.table.${name}`)}
                    {up && <ArrowUp size={12} />}
                    {down && <ArrowDown size={12} />}
                  </UnstyledButton>
                </th>
              );
            })}
            <th data-column="like">
              <VisuallyHidden>{t("dance.table.like")}</VisuallyHidden>
            </th>
          </tr>
        </thead>
        <tbody>
          {tracks.map((track) => (
            <TrackRow key={track.id} track={track} />
          ))}
        </tbody>
      </table>
    </Paper>
  );
}

function TrackRow({ track }: { track: Row }) {
  const { t } = useTranslation();
  const [styleLabel, nameOf, explain] = [useStyleLabel(), useNameOf(), useExplain()];
  const { id, title, job, duration_s } = track;
  const name = track.style && styleLabel(track.style);
  const style = name && track.style_is_guess ? t("dance.table.suits", { name }) : name;
  const tags = track.tags.map((tag) =>
    tag.confirmed ? nameOf(tag) : t("dance.table.guess", { name: nameOf(tag) }),
  );
  const state = job && job.state !== "done" && job.state !== "failed" ? job.state : "cancelled";
  return (
    <tr>
      <th scope="row">
        <Anchor component={Link} to={`/dance/tracks/${id}`} inherit>
          {title}
        </Anchor>{" "}
        {!track.shared && <Lock size={12} role="img" aria-label={t("library.private")} />}
        <Text size="xs" c="dimmed" className={classes.narrow}>
          {style}
        </Text>
        <Text size="xs" c="dimmed">
          {tags.join(" · ")}
        </Text>
      </th>
      <td data-column="style" className={track.style_is_guess ? classes.faint : undefined}>
        {style}
      </td>
      {duration_s === null ? (
        <td colSpan={4} className={classes.faint}>
          {job?.error ? explain(job.error) : t(`jobs.${state}`)}
          {job?.state === "running" && ` ${formatShare(job.progress)}`}
        </td>
      ) : (
        <>
          <td>{track.beats_per_bar ? metreLabel(track.beats_per_bar) : "–"}</td>
          <td>{track.tempo_bpm ? Math.round(track.tempo_bpm) : "–"}</td>
          <td>
            {track.form.length}
            <span className={classes.form}>{track.form.join(" ")}</span>
          </td>
          <td>{formatClock(duration_s)}</td>
        </>
      )}
      <td data-column="like">
        {duration_s !== null && (
          <ActionIcon
            component={Link}
            to={`?like=${id}`}
            size={36}
            variant="subtle"
            title={t("dance.table.like")}
            aria-label={t("dance.table.likeNamed", { title })}
          >
            <ScanSearch size={18} />
          </ActionIcon>
        )}
      </td>
    </tr>
  );
}
