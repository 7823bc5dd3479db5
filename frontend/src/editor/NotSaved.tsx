import { Anchor, Button, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { ApiError, hasStatus } from "../api/problem";
import { Dialog } from "../app/Dialog";
import { ProblemAlert } from "../app/ProblemAlert";

interface Props {
  error: Error;
  pieceId?: number;
  /** After the version with this number, or with null as a new piece. */
  onSave?: (after: number | null) => void;
  onClose: () => void;
}

/** Why saving failed, with the ways on that lose nobody's work. */
export function NotSaved({ error, pieceId, onSave, onClose }: Props) {
  const { t } = useTranslation();
  const refusal = error instanceof ApiError ? error.refusal : undefined;
  const theirs = refusal?.code === "piece_changed" ? Number(refusal.params?.version) : 0;
  const isOutOfReach = hasStatus(error, 403) || hasStatus(error, 404);
  return (
    <Dialog title={t("editor.notSaved.title")} onClose={onClose}>
      <Stack gap="sm">
        <ProblemAlert problem={error} />
        {onSave && theirs > 0 && (
          <>
            <Text size="sm">
              {t("editor.notSaved.bothStay")}{" "}
              <Anchor href={`/library/${pieceId}`} target="_blank" inherit underline="always">
                {t("editor.notSaved.seeTheirs")}
              </Anchor>
            </Text>
            <Button onClick={() => onSave(theirs)}>
              {t("editor.notSaved.asNext", { number: String(theirs + 1) })}
            </Button>
          </>
        )}
        {onSave && (theirs > 0 || isOutOfReach) && (
          <Button variant="light" onClick={() => onSave(null)}>
            {t("editor.notSaved.asNew")}
          </Button>
        )}
        <Button variant="default" onClick={onClose} data-autofocus>
          {t("editor.notSaved.keepEditing")}
        </Button>
      </Stack>
    </Dialog>
  );
}
