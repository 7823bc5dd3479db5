import { ActionIcon, Menu, TextInput } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import { api } from "../../api/client";
import { refresh } from "../../api/queryClient";
import { DeleteDialog, Dialog } from "../../app/Dialog";
import { Form } from "../../app/Form";
import { at } from "../../classrooms/classes";
import { changed, isAnalysing, type Track } from "../tracks";

interface Props {
  track: Track;
  /** Makes a change whose failure the page will show. */
  attempt: (change: () => Promise<{ data?: Track }>) => void;
}

export const analyseAgain = (track: Track) =>
  api.POST("/api/tracks/{id}/analyse", { params: at(track) });

export function TrackMenu({ track, attempt }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const close = () => setDialog(null);
  const patch = (body: { title?: string; shared?: boolean }) =>
    api.PATCH("/api/tracks/{id}", { params: at(track), body });
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon size={40} variant="default" aria-label={t("dance.menu.open")}>
            <Ellipsis size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to={`/dance?like=${track.id}`}>
            {t("dance.table.like")}
          </Menu.Item>
          {track.mine && (
            <Menu.Item onClick={() => attempt(() => patch({ shared: !track.shared }))}>
              {t(track.shared ? "dance.menu.keepPrivate" : "dance.menu.share")}
            </Menu.Item>
          )}
          {track.may_change && (
            <>
              <Menu.Item onClick={() => setDialog("rename")}>{t("dance.menu.rename")}</Menu.Item>
              <Menu.Item
                disabled={isAnalysing(track)}
                onClick={() => attempt(() => analyseAgain(track))}
              >
                {t("dance.menu.analyse")}
              </Menu.Item>
              <Menu.Item c="var(--mantine-color-error)" onClick={() => setDialog("delete")}>
                {t("app.delete")}
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && (
        <Dialog title={t("dance.menu.rename")} onClose={close}>
          <Form
            names={["title"]}
            submitLabel={t("app.save")}
            onSubmit={(values) => changed(patch(values)).then(close)}
          >
            {(field) => (
              <TextInput
                {...field("title")}
                label={t("dance.table.title")}
                defaultValue={track.title}
                data-autofocus
              />
            )}
          </Form>
        </Dialog>
      )}
      {dialog === "delete" && (
        <DeleteDialog
          title={t("dance.menu.deleteTitle", { title: track.title })}
          onClose={close}
          onDelete={async () => {
            await api.DELETE("/api/tracks/{id}", { params: at(track) });
            refresh("tracks");
            await navigate("/dance", { replace: true });
          }}
        >
          {t("dance.menu.deleteWarning")}
        </DeleteDialog>
      )}
    </>
  );
}
