import { Button, Group, Menu } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Copy, Download, Hand, NotebookPen, Pencil, Printer } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { TEACHING, useUser } from "../accounts/session";
import type { Schemas } from "../api/types";
import { ProblemAlert } from "../app/ProblemAlert";
import { namesOf } from "./naming";
import classes from "./PieceActions.module.css";
import { fileOf, SUFFIXES, type Suffix } from "./versions";

export interface Shown {
  piece: Schemas["PieceDetail"];
  version: Schemas["Version"];
}

/** Safari reads the address only after the user has agreed to the download. */
const DOWNLOAD_WAIT_MS = 60_000;
const BUTTON = { variant: "default", className: classes.action };

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WAIT_MS);
}

export function PieceActions({ piece, version }: Shown) {
  const { t, i18n } = useTranslation();
  const teaches = TEACHING.includes(useUser().role);
  // Fetched rather than linked, so that a piece which a format cannot hold gets a message.
  const download = useMutation({
    mutationFn: async (suffix: Suffix) =>
      save(await fileOf(version.id, suffix), `${namesOf(piece, i18n.language).title}.${suffix}`),
  });
  return (
    <>
      <Group gap={6}>
        {teaches && (
          <Button
            {...BUTTON}
            variant="filled"
            component={Link}
            to={`/assignments/new?piece=${piece.id}&version=${version.id}`}
            leftSection={<NotebookPen size={16} />}
          >
            {t("assignments.assign")}
          </Button>
        )}
        {piece.may_change && version.number === piece.version && (
          <Button
            {...BUTTON}
            component={Link}
            to={`/library/${piece.id}/edit`}
            leftSection={<Pencil size={16} />}
          >
            {t("library.piece.edit")}
          </Button>
        )}
        {teaches && version.number === piece.version && (
          <Button
            {...BUTTON}
            component={Link}
            to={`/library/${piece.id}/fingering`}
            leftSection={<Hand size={16} />}
          >
            {t("fingering.title")}
          </Button>
        )}
        <Button {...BUTTON} leftSection={<Printer size={16} />} onClick={() => window.print()}>
          {t("library.piece.print")}
        </Button>
        <Menu position="bottom-start">
          <Menu.Target>
            <Button {...BUTTON} leftSection={<Download size={16} />} loading={download.isPending}>
              {t("library.piece.download")}
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {SUFFIXES.map((suffix) => (
              <Menu.Item key={suffix} onClick={() => download.mutate(suffix)}>
                {t(`library.piece.formats.${suffix}`)}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
        {teaches && (
          <Button
            {...BUTTON}
            component={Link}
            to={`/library/new?from=${version.id}`}
            leftSection={<Copy size={16} />}
          >
            {t("library.piece.copy")}
          </Button>
        )}
      </Group>
      <ProblemAlert problem={download.error} />
    </>
  );
}
