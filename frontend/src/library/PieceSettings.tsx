import { Button, Group, NativeSelect, Stack, Switch } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useSearchParams } from "react-router";
import { api, bodyOf } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Piece } from "../api/types";
import { DeleteDialog } from "../app/Dialog";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatMoment } from "../i18n/format";
import { namesOf } from "./naming";
import type { Shown } from "./PieceActions";
import { deletePiece } from "./pieces";

export function PieceSettings({ piece, version }: Shown) {
  return (
    <>
      {piece.versions.length > 1 && <VersionChoice piece={piece} version={version} />}
      {piece.may_change && (
        <Group align="start">
          {piece.mine && <Sharing piece={piece} />}
          <DeletePiece piece={piece} />
        </Group>
      )}
    </>
  );
}

function VersionChoice({ piece, version }: Shown) {
  const { t, i18n } = useTranslation();
  const [, setParams] = useSearchParams();
  return (
    <NativeSelect
      maw="24rem"
      label={t("library.piece.versions")}
      value={version.number}
      onChange={(event) => setParams({ version: event.currentTarget.value })}
      data={piece.versions.map(({ number, created_at }) => ({
        value: String(number),
        label: t("library.piece.version", {
          number: String(number),
          moment: formatMoment(created_at, i18n.language),
        }),
      }))}
    />
  );
}

function Sharing({ piece: { id, shared } }: { piece: Piece }) {
  const { t } = useTranslation();
  const sharing = useMutation({
    mutationFn: (body: { shared: boolean }) =>
      bodyOf(api.PUT("/api/pieces/{id}/sharing", { params: { path: { id } }, body })),
    onSuccess(piece) {
      queryClient.setQueryData(["piece", id], piece);
      refresh("pieces");
    },
  });
  return (
    <Stack gap="xs" flex="1 1 14rem">
      <Switch
        size="md"
        label={t("library.piece.shared")}
        description={t(shared ? "library.piece.seenByAll" : "library.piece.seenByYou")}
        checked={sharing.isPending ? sharing.variables.shared : shared}
        onChange={(event) => sharing.mutate({ shared: event.currentTarget.checked })}
      />
      <ProblemAlert problem={sharing.error} />
    </Stack>
  );
}

function DeletePiece({ piece }: { piece: Piece }) {
  const { t, i18n } = useTranslation();
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant="subtle"
        color="red"
        ml="auto"
        leftSection={<Trash2 size={16} />}
        onClick={() => setAsking(true)}
      >
        {t("app.delete")}
      </Button>
      {asking && (
        <DeleteDialog
          title={t("library.delete.title")}
          onClose={() => setAsking(false)}
          onDelete={() => deletePiece(piece.id).then(() => navigate("/library", { replace: true }))}
        >
          {t("library.delete.warning", namesOf(piece, i18n.language))}
        </DeleteDialog>
      )}
    </>
  );
}
