import { Alert } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";

interface Props {
  address: Schemas["Address"];
}

export function QrCode({ address }: Props) {
  const { t } = useTranslation();
  return <img src={address.qr_code} alt={t("classrooms.code.qr", { url: address.url })} />;
}

/** Spares a teacher handing out an address that no phone can open. */
export function LocalOnlyWarning({ address }: Props) {
  const { t } = useTranslation();
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(address.url).hostname);
  return (
    local && (
      <Alert color="red" role="note">
        {t("classrooms.code.localOnly")}
      </Alert>
    )
  );
}
