import { ActionIcon, Button, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { ChevronLeft, CircleHelp, Pause, Play } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { PageTitle } from "../app/PageTitle";
import type { Player } from "../player/Player";
import { usePlayerState } from "../player/usePlayer";
import classes from "./Editor.module.css";
import { Help } from "./Help";
import { NotSaved } from "./NotSaved";
import type { Session } from "./Session";
import { useSessionState } from "./useSessionState";

const ICON = { size: 36, variant: "subtle", color: "gray" } as const;

interface Props {
  session: Session;
  player: Player;
  onSaved: (id: number) => void;
}

export function Header({ session, player, onSaved }: Props) {
  const { t } = useTranslation();
  const piece = useSessionState(session, "piece");
  const isChanged = useSessionState(session, "isChanged");
  const saving = useMutation({ mutationFn: (after?: number | null) => session.save(after) });
  const maySave = (isChanged || !piece) && !saving.isPending;
  const save = (after?: number | null) =>
    saving.mutate(after, { onSuccess: ({ id }) => onSaved(id) });
  useHotkeys([["mod+S", () => maySave && save()]], [], true);

  const status = [
    piece && t("editor.version", { number: String(piece.version) }),
    t(isChanged ? "editor.changed" : piece ? "editor.saved" : "editor.unsaved"),
    piece?.shared === false && t("library.private"),
  ];

  return (
    <header className={classes.header}>
      <BackLink
        to={piece ? `/library/${piece.id}` : "/library"}
        label={t(piece ? "editor.toPiece" : "editor.toLibrary")}
      />
      <div className={classes.titles}>
        <PageTitle fz="lg">{piece?.title ?? t("library.new")}</PageTitle>
        <Text role="status" size="xs" c="dimmed" truncate>
          {status.filter(Boolean).join(" · ")}
        </Text>
      </div>
      <Tools player={player} />
      <Button
        px="sm"
        title="Ctrl+S"
        aria-keyshortcuts="Control+S Meta+S"
        loading={saving.isPending}
        disabled={!maySave}
        onClick={() => save()}
      >
        {t("app.save")}
      </Button>
      {saving.error && (
        <NotSaved error={saving.error} pieceId={piece?.id} onSave={save} onClose={saving.reset} />
      )}
    </header>
  );
}

export function BackLink({ to, label }: { to: string; label: string }) {
  return (
    <ActionIcon {...ICON} component={Link} to={to} aria-label={label}>
      <ChevronLeft />
    </ActionIcon>
  );
}

export function Tools({ player }: { player: Player }) {
  const { t } = useTranslation();
  const isStopped = usePlayerState(player, ({ status }) => status === "stopped");
  const [isHelping, setHelping] = useState(false);
  return (
    <>
      <ActionIcon
        {...ICON}
        className={classes.play}
        aria-label={t(isStopped ? "player.play" : "player.pause")}
        onClick={() => (isStopped ? player.play() : player.pause())}
      >
        {isStopped ? <Play size={20} /> : <Pause size={20} />}
      </ActionIcon>
      <ActionIcon
        {...ICON}
        aria-label={t("editor.help.title")}
        title={t("editor.help.title")}
        onClick={() => setHelping(true)}
      >
        <CircleHelp size={20} />
      </ActionIcon>
      {isHelping && <Help onClose={() => setHelping(false)} />}
    </>
  );
}
