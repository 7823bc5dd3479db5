import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useSession } from "../accounts/session";

/** Stands above the pages of the made-up school. */
export function DemoNotice() {
  const { t } = useTranslation();
  if (!useSession().data?.demo) return null;
  return (
    <Text
      role="note"
      size="xs"
      ta="center"
      mb="md"
      p={6}
      bdrs="md"
      bg="var(--mantine-color-yellow-light)"
    >
      {t("app.demo")}
    </Text>
  );
}
