import { Button, Group, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useTranslation } from "react-i18next";
import { useBlocker } from "react-router";
import { Dialog } from "./Dialog";

/** Navigating with this says that nothing is left to lose. */
export const SAVED = { replace: true, state: "saved" };

/** While it is rendered, leaving the page or the tab has to be confirmed. */
export function LeaveGuard({ children }: { children: string }) {
  const { t } = useTranslation();
  const blocker = useBlocker(
    ({ historyAction, nextLocation }) =>
      historyAction === "POP" || nextLocation.state !== SAVED.state,
  );
  useWindowEvent("beforeunload", (event) => event.preventDefault());
  if (blocker.state !== "blocked") return null;
  return (
    <Dialog title={t("app.leaving.title")} onClose={blocker.reset}>
      <Stack>
        <Text>{children}</Text>
        <Group justify="flex-end">
          <Button variant="default" onClick={blocker.reset} data-autofocus>
            {t("app.leaving.stay")}
          </Button>
          <Button color="red" onClick={blocker.proceed}>
            {t("app.leaving.leave")}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
