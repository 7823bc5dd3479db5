import { Button, Group, NumberInput, Stack, Textarea } from "@mantine/core";
import { Pin, X } from "lucide-react";
import type { KeyboardEvent } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "../app/ProblemAlert";
import { isComposing } from "../app/useShortcuts";
import { formatClock } from "../i18n/format";
import type { Commenting } from "./useCommenting";

export function CommentBox({ commenting, hasBars }: { commenting: Commenting; hasBars: boolean }) {
  const { t } = useTranslation();
  const { draft, sending, edit, pinToNow } = commenting;

  async function sendOnEnter(event: KeyboardEvent<HTMLElement>) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    const field = event.currentTarget;
    if (await commenting.send()) field.blur();
  }

  return (
    <Stack gap="xs">
      <Textarea
        id={commenting.fieldId}
        size="md"
        autosize
        maxLength={2000}
        aria-label={t("marking.comment.label")}
        placeholder={t("marking.comment.label")}
        enterKeyHint="send"
        readOnly={sending.isPending}
        value={draft.text}
        onChange={({ target }) => edit({ text: target.value })}
        onKeyDown={sendOnEnter}
      />
      <Group gap="xs">
        {hasBars && (
          <NumberInput
            size="md"
            w={76}
            hideControls
            min={1}
            allowDecimal={false}
            aria-label={t("marking.comment.bar")}
            placeholder={t("marking.comment.bar")}
            value={draft.bar ?? ""}
            onValueChange={({ floatValue }, { source }) =>
              source === "event" && commenting.pinToBar(floatValue || null)
            }
            onKeyDown={sendOnEnter}
          />
        )}
        {draft.time_s !== null ? (
          <Button
            variant="light"
            h={42}
            px="xs"
            rightSection={<X size={16} />}
            aria-label={t("marking.comment.unpin", { time: formatClock(draft.time_s) })}
            onClick={() => edit({ bar: null, time_s: null })}
          >
            {formatClock(draft.time_s)}
          </Button>
        ) : (
          pinToNow && (
            <Button
              variant="default"
              h={42}
              px="xs"
              leftSection={<Pin size={16} />}
              onClick={pinToNow}
            >
              {t("marking.comment.pin")}
            </Button>
          )
        )}
        <Button
          variant="light"
          h={42}
          ml="auto"
          disabled={!draft.text.trim()}
          loading={sending.isPending}
          onClick={commenting.send}
        >
          {t("marking.comment.send")}
        </Button>
      </Group>
      {draft.text && <ProblemAlert problem={sending.error} />}
    </Stack>
  );
}
