import { Button, Menu } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Track } from "../tracks";

export function SetAsWork({ track }: { track: Track }) {
  const { t } = useTranslation();
  const titles = { listening: t("danceExercise.quiz.title"), dance: track.title };
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button h={40}>{t("assignments.assign")}</Button>
      </Menu.Target>
      <Menu.Dropdown>
        {(["listening", "dance"] as const).map((kind) => (
          <Menu.Item
            key={kind}
            component={Link}
            to={`/assignments/new?${new URLSearchParams({ kind, track: track.id, title: titles[kind] })}`}
          >
            {t(`danceExercise.setAs.${kind}`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
