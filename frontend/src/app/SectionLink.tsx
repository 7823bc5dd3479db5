import { NavLink, Paper } from "@mantine/core";
import { ChevronRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { useUser } from "../accounts/session";
import { sectionsFor } from "./sections";

/** The way into a section on a phone, whose tab bar is full. Nothing for those who may not enter. */
export function SectionLink({ name }: { name: "guzheng" | "dance" }) {
  const { t } = useTranslation();
  const section = sectionsFor(useUser().role).find((each) => each.name === name);
  if (!section) return null;
  return (
    <Paper withBorder>
      <NavLink
        component={Link}
        to={section.path}
        px="md"
        bdrs="lg"
        label={<b>{t(`app.sections.${name}`)}</b>}
        description={t(`${name}.contents`)}
        leftSection={<section.icon color="var(--accent)" strokeWidth={1.75} />}
        rightSection={<ChevronRight size={18} />}
      />
    </Paper>
  );
}
