import { NavLink, Paper } from "@mantine/core";
import { ChevronRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { GuzhengIcon } from "./GuzhengIcon";

/** The way in on a phone, whose tab bar is full. */
export function GuzhengLink() {
  const { t } = useTranslation();
  return (
    <Paper withBorder>
      <NavLink
        component={Link}
        to="/guzheng"
        px="md"
        bdrs="lg"
        label={<b>{t("app.sections.guzheng")}</b>}
        description={t("guzheng.contents")}
        leftSection={<GuzhengIcon color="var(--accent)" strokeWidth={1.75} />}
        rightSection={<ChevronRight size={18} />}
      />
    </Paper>
  );
}
