import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { EyeOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { blindQueue, isUnmarked } from "./blindWork";

/** Shown while a study's tests wait for this teacher's marks. */
export function BlindLink() {
  const { t } = useTranslation();
  const count = useQuery(blindQueue).data?.filter(isUnmarked).length;
  if (!count) return null;
  return (
    <Button
      component={Link}
      to="/marking/blind"
      variant="light"
      w={{ sm: "fit-content" }}
      leftSection={<EyeOff size={16} />}
    >
      {t("marking.blind.waiting", { count })}
    </Button>
  );
}
